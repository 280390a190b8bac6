/** A request for the user of `grant`, or else for the one whom the page's cookies sign in. */
export async function request(address, grant, init) {
  const headers = { ...init.headers, ...(grant?.token && { Authorization: `Bearer ${grant.token}` }) };
  const response = await fetch(address, { ...init, headers });
  if (response.status !== 401 || grant?.token) return response;
  // Not at once: a browser fails such a request from an origin that the server does not list by name.
  return fetch(address, { ...init, headers, credentials: "include" }).catch(() => response);
}
