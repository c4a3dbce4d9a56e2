import { Refusal } from "./refusal.js";

/**
 * GETs `/api/…`, or POSTs `body` there. Rejects with a Refusal, also when the hub cannot be reached.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(path, body) {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  /** @param {Error} cause */
  const unreachable = (cause) => {
    throw new Refusal({ code: "unavailable", message: cause.message });
  };
  const response = await fetch(`/api/${path}`, body && post).catch(unreachable);
  const reply = await response.json().catch(unreachable);
  if (!response.ok) throw new Refusal(reply.error ?? { code: "unavailable", message: response.statusText });
  return reply;
}
