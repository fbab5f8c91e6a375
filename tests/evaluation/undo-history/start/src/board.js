export class Board {
  #columns;

  constructor(names) {
    this.#columns = new Map(names.map((name) => [name, []]));
  }

  cards(column) {
    return [...this.#column(column)];
  }

  add(column, card) {
    this.#column(column).push(card);
  }

  move(card, column, position) {
    this.remove(card);
    this.#column(column).splice(position, 0, card);
  }

  remove(card) {
    const cards = [...this.#columns.values()].find((column) => column.includes(card));
    if (!cards) throw new Error(`There is no card ${card}`);
    cards.splice(cards.indexOf(card), 1);
  }

  #column(name) {
    if (!this.#columns.has(name)) throw new Error(`There is no column ${name}`);
    return this.#columns.get(name);
  }
}
