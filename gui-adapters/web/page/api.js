// The server's routes.

const token = new URLSearchParams(location.search).get("token") ?? "";
const tab = crypto.randomUUID();

/** The server cannot be used at all, as opposed to refusing one request. */
export class Lost extends Error {}

/**
 * @param {string} route
 * @param {object | Blob} body
 * @returns {Promise<any>}
 */
export async function post(route, body = {}) {
  let response, reply;
  try {
    response = await fetch(`/api/${route}`, {
      method: "POST",
      headers: { "X-Bouton-Token": token },
      body: body instanceof Blob ? body : JSON.stringify({ ...body, tab }),
      keepalive: route === "stop",
    });
    reply = await response.json();
  } catch {
    throw new Lost("the server is not answering. Is bouton-web still running? The game is safe in this page's address");
  }
  if (!response.ok) throw new (response.status === 403 ? Lost : Error)(reply.error);
  return reply;
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

addEventListener("pagehide", () => post("stop", { closing: true }).catch(() => {}));
