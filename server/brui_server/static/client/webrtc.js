// The provider for WebRTC: audio goes as media, and the messages on a data channel.

import { encode, parse } from "./json.js";
import { hasProvider, registerProvider } from "./providers.js";
import { request } from "./request.js";

/** A longer message goes as binary pieces, with an empty text message after the last. */
const PIECE_BYTES = 60_000;
const GATHERING_MS = 2000;
/** A browser refuses a longer target. */
const MAX_BUFFER_MS = 4000;
const NOT_AUTHORISED = 4401;

class WebRtcProvider {
  features = { dynamicClientTools: true };
  remoteStream;
  #peer;
  #channel;
  #audio;

  async connect({ url, grant, sessionId, negotiate = postOffer, jitterBuffer, events }) {
    const peer = (this.#peer = new RTCPeerConnection({ iceServers: grant?.ice_servers ?? [] }));
    this.#audio = peer.addTransceiver("audio", { direction: "sendrecv" });
    const { targetBufferMs } = jitterBuffer ?? {};
    if (targetBufferMs >= 0) this.#audio.receiver.jitterBufferTarget = Math.min(targetBufferMs, MAX_BUFFER_MS);
    this.remoteStream = new MediaStream([this.#audio.receiver.track]);
    this.#channel = openChannel(peer, events);
    peer.onconnectionstatechange = () => peer.connectionState === "failed" && events.onClose();
    await peer.setLocalDescription();
    await gathered(peer);
    // An offer that has been given up would take the conversation from the connection that came after it.
    if (peer.signalingState === "closed") return;
    try {
      const { sdp, clientToolPolicy } = await negotiate({ sdp: peer.localDescription.sdp, url, grant, sessionId });
      await peer.setRemoteDescription({ type: "answer", sdp });
      return { clientToolPolicy };
    } catch (error) {
      if (error.status !== 401) throw error;
      events.onClose(NOT_AUTHORISED);
    }
  }

  setMicrophone(track) {
    if (this.#peer.signalingState !== "closed") this.#audio.sender.replaceTrack(track);
  }

  send(message) {
    const json = encode(message);
    const bytes = new TextEncoder().encode(json);
    if (this.#channel.readyState !== "open") return false;
    const isLong = bytes.length > PIECE_BYTES;
    for (let at = 0; isLong && at < bytes.length; at += PIECE_BYTES)
      this.#channel.send(bytes.slice(at, at + PIECE_BYTES));
    this.#channel.send(isLong ? "" : json);
    return true;
  }

  disconnect() {
    this.#peer?.close();
  }
}

function openChannel(peer, events) {
  const channel = peer.createDataChannel("brui");
  const decoder = new TextDecoder();
  let begun = "";
  channel.binaryType = "arraybuffer";
  channel.onclose = () => events.onClose();
  channel.onmessage = ({ data }) => {
    if (typeof data !== "string") return (begun += decoder.decode(data, { stream: true }));
    const message = parse(begun + data);
    begun = "";
    return message.type === "close" ? events.onClose(message.code) : events.onMessage(message);
  };
  return channel;
}

/** The server takes no later candidates, so the offer has to hold them. */
function gathered(peer) {
  return new Promise((resolve) => {
    peer.onicegatheringstatechange = () => peer.iceGatheringState === "complete" && resolve();
    setTimeout(resolve, peer.getConfiguration().iceServers.length ? GATHERING_MS : 0);
  });
}

async function postOffer({ sdp, url, grant, sessionId }) {
  const address = new URL((grant?.transport === "webrtc" && grant.url) || "v1/webrtc", url);
  address.searchParams.set("brui", "1");
  if (sessionId) address.searchParams.set("sessionId", sessionId);
  const response = await request(address, grant, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ type: "offer", sdp }),
  });
  const { ok, status } = response;
  if (!ok)
    throw Object.assign(new Error(`The offer was refused: HTTP ${status}. ${await response.text()}`), { status });
  return response.json();
}

if (!hasProvider("webrtc")) registerProvider("webrtc", () => new WebRtcProvider());
