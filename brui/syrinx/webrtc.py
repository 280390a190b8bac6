"""The frames of /ws over a WebRTC connection, for either end: text on a data channel, and audio as media."""

import asyncio
import time
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from ipaddress import ip_address
from typing import Any

from brui.errors import needs_extra
from brui.syrinx import wire

with needs_extra("webrtc", "WebRTC"):
    import av
    from aioice.ice import get_host_addresses
    from aiortc import (
        MediaStreamTrack,
        RTCBundlePolicy,
        RTCConfiguration,
        RTCDataChannel,
        RTCIceServer,
        RTCPeerConnection,
        RTCRtpSender,
        RTCSessionDescription,
    )
    from aiortc.mediastreams import MediaStreamError

    from brui.speech.opus import DECODED_RATE, PACKET_MS

PIECE_BYTES = 60_000
"""Every implementation takes a message of 64 KiB."""
MAX_UNREAD_BYTES = 16 * 2**20
_OPUS = [codec for codec in RTCRtpSender.getCapabilities("audio").codecs if codec.mimeType == "audio/opus"]
_SILENT_PACKET = b"\xf8\xff\xfe"
_GAP_S = 0.2
_GAPS_TO_FILL = 5
"""A track that stops sends nothing more, and only silence ends a sentence."""
_LAST_WORDS_S = 1


def local_addresses(*, with_loopback: bool) -> list[str]:
    return [*(["127.0.0.1"] if with_loopback else []), *get_host_addresses(use_ipv4=True, use_ipv6=True)]


class Link:
    """One end. It sends envelopes that hold Opus, and receives envelopes that hold PCM."""

    def __init__(self, addresses: list[str], ice_servers: Iterable[Mapping[str, Any]], max_message_bytes: int) -> None:
        """It listens on the local `addresses`, and asks no STUN or TURN server but `ice_servers`."""
        servers = [RTCIceServer(**server) for server in ice_servers]
        self._peer = RTCPeerConnection(RTCConfiguration(servers, bundlePolicy=RTCBundlePolicy.MAX_BUNDLE))
        self._addresses = addresses
        self._crosses_nat = bool(servers)
        self._max_message_bytes = max_message_bytes
        self._outgoing = _Packets()
        self._channel: RTCDataChannel | None = None
        self._can_send = asyncio.Event()
        self._pieces = bytearray()
        self._frames: asyncio.Queue[str | bytes] = asyncio.Queue()
        self._unread_bytes = 0
        self._listening: asyncio.Task[None] | None = None
        self._has_ended = False
        self._audio = self._peer.addTransceiver(self._outgoing)
        self._audio.setCodecPreferences(_OPUS)
        self._peer.on("datachannel", self._adopt)
        self._peer.on("track", self._listen_to)
        self._peer.on("connectionstatechange", self._end_if_lost)

    async def offer(self) -> str:
        self._adopt(self._peer.createDataChannel("brui"))
        return await self._describe(await self._peer.createOffer())

    async def take_answer(self, sdp: str) -> None:
        await self._peer.setRemoteDescription(RTCSessionDescription(sdp, "answer"))

    async def take_offer(self, sdp: str) -> None:
        """Opens no port yet. Raises BadMessage."""
        lines = [line for line in sdp.splitlines() if self._may_follow(line)]
        media = sorted(line.split()[0] for line in lines if line.startswith("m="))
        if media not in (["m=application", "m=audio"], ["m=application"]):
            raise wire.BadMessage("The offer should have one data channel, one audio track, and nothing else.")
        if "m=audio" in media and "opus/48000" not in sdp.lower():
            raise wire.BadMessage("The offer should have Opus among its codecs.")
        try:
            await self._peer.setRemoteDescription(RTCSessionDescription("\r\n".join([*lines, ""]), "offer"))
        except Exception:  # aiortc's parser raises whatever it runs into
            raise wire.BadMessage("The offer is not valid SDP.") from None

    async def answer(self) -> str:
        return await self._describe(await self._peer.createAnswer())

    async def receive(self) -> str | bytes | None:
        """None once the link has ended."""
        try:
            frame = await self._frames.get()
        except asyncio.QueueShutDown:
            return None
        self._unread_bytes -= len(frame)
        return frame

    async def send(self, frame: str | bytes) -> None:
        """Waits until the channel is open and has room. Raises ConnectionError."""
        if isinstance(frame, str):
            await self._can_send.wait()
        if self._has_ended:
            raise ConnectionError("The WebRTC connection has ended.")
        if isinstance(frame, bytes):
            self._outgoing.queued.append(wire.read_audio(frame).payload)
            return
        assert self._channel
        if len(encoded := frame.encode()) > PIECE_BYTES:
            for at in range(0, len(encoded), PIECE_BYTES):
                self._channel.send(encoded[at : at + PIECE_BYTES])
            frame = ""
        self._channel.send(frame)
        if self._channel.bufferedAmount > PIECE_BYTES:
            self._can_send.clear()

    def drop_queued_audio(self) -> None:
        self._outgoing.queued.clear()

    @property
    def has_opened(self) -> bool:
        return self._channel is not None

    def end(self) -> None:
        """Releases whoever waits to send or receive."""
        self._has_ended = True
        self._can_send.set()
        self._frames.shutdown()

    async def aclose(self) -> None:
        self.end()
        if self._listening:
            self._listening.cancel()
        if self._channel and self._channel.readyState == "open":
            # A channel closes after its last message has arrived. The connection would not wait for that.
            closed = asyncio.Event()
            self._channel.on("close", closed.set)
            self._channel.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(closed.wait(), _LAST_WORDS_S)
        await self._peer.close()

    def _may_follow(self, line: str) -> bool:
        """An offer must not make this end send packets into its own network. The caller's checks find it anyway."""
        if not line.startswith("a=candidate"):
            return line != "a=end-of-candidates"
        with suppress(ValueError, IndexError):
            address = ip_address(line.split()[4])
            return self._crosses_nat and address.is_global and not address.is_multicast
        return False

    async def _describe(self, description: RTCSessionDescription) -> str:
        assert self._peer.sctp
        for transport in {self._peer.sctp.transport, self._audio.sender.transport}:
            _listen_on(transport.transport.iceGatherer._connection, self._addresses)
        await self._peer.setLocalDescription(description)
        return self._peer.localDescription.sdp

    def _adopt(self, channel: RTCDataChannel) -> None:
        if self._channel:
            channel.close()
            return
        self._channel = channel
        channel.bufferedAmountLowThreshold = PIECE_BYTES
        channel.on("open", self._can_send.set)
        channel.on("bufferedamountlow", self._can_send.set)
        channel.on("message", self._take_message)
        channel.on("close", self.end)
        if channel.readyState == "open":
            self._can_send.set()

    def _take_message(self, message: str | bytes) -> None:
        if isinstance(message, str):
            self._queue(self._pieces.decode(errors="replace") + message)
            self._pieces.clear()
        elif len(self._pieces) <= self._max_message_bytes:  # one piece past it is enough for the reader to refuse it
            self._pieces += message

    def _queue(self, frame: str | bytes) -> None:
        self._unread_bytes += len(frame)
        if self._unread_bytes > MAX_UNREAD_BYTES + self._max_message_bytes:  # nothing here can slow the sender down
            self.end()
        if frame and not self._has_ended:
            self._frames.put_nowait(frame)

    def _listen_to(self, track: MediaStreamTrack) -> None:
        self._listening = asyncio.create_task(self._listen(track))

    async def _listen(self, track: MediaStreamTrack) -> None:
        gaps_left = 0
        with suppress(MediaStreamError):
            while True:
                try:
                    async with asyncio.timeout(_GAP_S if gaps_left else None):
                        frame = await track.recv()
                except TimeoutError:
                    pcm, gaps_left = bytes(2 * round(_GAP_S * DECODED_RATE)), gaps_left - 1
                else:
                    assert isinstance(frame, av.AudioFrame)
                    pcm, gaps_left = _mono(frame), _GAPS_TO_FILL
                self._queue(wire.envelope({"sampleRateHz": DECODED_RATE}, pcm))

    def _end_if_lost(self) -> None:
        if self._peer.connectionState in ("failed", "closed"):
            self.end()


class _Packets(MediaStreamTrack):
    """Plays queued Opus packets in real time, and silence between them."""

    kind = "audio"

    def __init__(self) -> None:
        super().__init__()
        self.queued: deque[bytes] = deque()
        self._sent = 0
        self._began_s = 0.0

    async def recv(self) -> av.Packet[Any]:
        self._began_s = self._began_s or time.monotonic()
        await asyncio.sleep(self._began_s + self._sent * PACKET_MS / 1000 - time.monotonic())
        packet = av.Packet(self.queued.popleft() if self.queued else _SILENT_PACKET)
        packet.pts, packet.time_base = self._sent, Fraction(PACKET_MS, 1000)
        self._sent += 1
        return packet


def _mono(frame: av.AudioFrame) -> bytes:
    return frame.to_ndarray().reshape(frame.samples, -1).mean(axis=1).astype("<i2").tobytes()


def _listen_on(connection: Any, chosen: Sequence[str]) -> None:
    """aioice has no setting for its addresses, and leaves loopback out."""
    gather = connection.get_component_candidates
    connection.get_component_candidates = lambda component, addresses: gather(component, chosen)
