export class Router {
  #routes = [];

  add(method, path, handler) {
    this.#routes.push({ method, path, handler });
  }

  find(method, path) {
    return this.#routes.find((route) => route.method === method && route.path === path);
  }
}
