import { request } from "./request.js";

/** Ends a conversation on the server, so that nobody can resume it. */
export async function endSession({ url, grant, sessionId }) {
  const address = new URL(`v1/sessions/${encodeURIComponent(sessionId)}`, url);
  const response = await request(address, grant, { method: "DELETE", keepalive: true });
  if (!response.ok && response.status !== 404) throw new Error(`The session was not ended: HTTP ${response.status}.`);
}
