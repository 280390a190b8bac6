/** Ends a conversation on the server, so that nobody can resume it. */
export async function endSession({ url, grant, sessionId }) {
  const response = await fetch(new URL(`v1/sessions/${encodeURIComponent(sessionId)}`, url), {
    method: "DELETE",
    headers: grant?.token ? { Authorization: `Bearer ${grant.token}` } : {},
    keepalive: true,
  });
  if (!response.ok && response.status !== 404) throw new Error(`The session was not ended: HTTP ${response.status}.`);
}
