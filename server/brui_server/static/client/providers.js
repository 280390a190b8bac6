// A provider carries the protocol's messages. The one for a WebSocket is built in.

import { encode, parse } from "./json.js";

const factories = new Map();

export const hasProvider = (name) => factories.has(name);
export const listProviders = () => [...factories.keys()];

export function registerProvider(name, factory) {
  if (!name || typeof factory !== "function") throw new TypeError("registerProvider takes a name and a function.");
  factories.set(name, factory);
}

export function createProvider(name) {
  if (!hasProvider(name)) throw new Error(`There is no provider "${name}". Choose from: ${listProviders()}.`);
  return factories.get(name)();
}

class WebSocketProvider {
  features = { dynamicClientTools: true };
  #socket;

  connect({ url, grant, sessionId, events }) {
    const address = new URL(grant?.url ?? "ws", url);
    address.protocol = address.protocol.replace("http", "ws");
    address.searchParams.set("brui", "1");
    if (grant?.token) address.searchParams.set("token", grant.token);
    if (sessionId) address.searchParams.set("sessionId", sessionId);
    const socket = (this.#socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => (typeof data === "string" ? events.onMessage(parse(data)) : events.onAudio(data));
    socket.onclose = ({ code }) => events.onClose(code);
  }

  send(message) {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(message instanceof Uint8Array ? message : encode(message));
    return isOpen;
  }

  disconnect() {
    this.#socket?.close();
  }
}

registerProvider("websocket", () => new WebSocketProvider());
