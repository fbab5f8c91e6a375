import { Router } from "./router.js";

export function createApp() {
  const router = new Router();
  return {
    route: (method, path, handler) => router.add(method, path, handler),
    handle(request) {
      const route = router.find(request.method, request.url);
      if (!route) return { status: 404, headers: {}, body: "Not found" };
      return { status: 200, headers: {}, body: route.handler(request) };
    },
  };
}
