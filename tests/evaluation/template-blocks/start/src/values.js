const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export function lookUp(data, path) {
  return path.split(".").reduce((value, name) => value?.[name], data);
}

export function escaped(value) {
  return String(value ?? "").replace(/[&<>"]/g, (character) => ENTITIES[character]);
}
