"""From the pendant's notifications to sound."""

from dataclasses import dataclass

import av

from annie.core.errors import AnnieError

RATE = 16_000

_HEADER = 3
_COUNTS = 65_536
_LONGEST_FILL = RATE  # After a longer loss, the time of day places the sound.


@dataclass(frozen=True)
class _Codec:
    name: str
    rate: int


_CODECS = {
    0: _Codec("pcm_s16le", 16_000),
    1: _Codec("pcm_s16le", 8000),
    10: _Codec("pcm_mulaw", 16_000),
    11: _Codec("pcm_mulaw", 8000),
    20: _Codec("libopus", 16_000),  # 10 ms a frame
    21: _Codec("libopus", 16_000),  # 20 ms a frame
}


class Reassembler:
    """A notification is a 16-bit counter, the index of its fragment in a frame, and the fragment.

    Nothing marks a frame's last fragment, so a frame is known to be whole when the next begins.
    """

    def __init__(self) -> None:
        self._counter: int | None = None
        self._fragments: list[bytes] = []
        self._per_frame = 1
        self._missed = 0

    def add(self, notification: bytes) -> tuple[bytes | None, int]:
        """The frame that it completes, if any, and how many frames were lost before that."""
        counter, index = int.from_bytes(notification[:2], "little"), notification[2:_HEADER]
        if not index or counter == self._counter:
            return None, 0
        skipped = 0 if self._counter is None else (counter - self._counter - 1) % _COUNTS
        self._counter = counter
        if skipped or index[0] not in (0, len(self._fragments)):
            self._missed += skipped + len(self._fragments)
            self._fragments = []
        frame, lost = None, 0
        if index[0] == 0 and self._fragments:
            frame, self._per_frame = b"".join(self._fragments), len(self._fragments)
            lost, self._missed = round(self._missed / self._per_frame), 0
            self._fragments = []
        if index[0] == len(self._fragments):
            self._fragments.append(notification[_HEADER:])
        else:
            self._missed += 1
        return frame, lost


class Decoder:
    """Gives mono 16-bit PCM at `RATE`, with silence for what was lost, so that time is kept."""

    def __init__(self, codec_id: int) -> None:
        if codec_id not in _CODECS:
            raise AnnieError(
                f"The pendant sends codec {codec_id}, which Annie does not know. "
                "It works through the Omi app's custom transcription; see docs/pendant.md."
            )
        codec = _CODECS[codec_id]
        context = av.CodecContext.create(codec.name, "r")
        assert isinstance(context, av.AudioCodecContext)
        context.sample_rate, context.layout = codec.rate, "mono"
        self._context = context
        self._resampler = av.AudioResampler("s16", "mono", RATE)
        self._reassembler = Reassembler()
        self._frame_samples = 0

    def decode(self, notification: bytes) -> bytes:
        frame, lost = self._reassembler.add(notification)
        sound = b""
        if frame:  # An empty packet would tell the decoder that the stream has ended.
            try:
                for decoded in self._context.decode(av.Packet(frame)):
                    self._frame_samples = decoded.samples * RATE // decoded.sample_rate
                    for part in self._resampler.resample(decoded):
                        sound += bytes(part.planes[0])[: 2 * part.samples]
            except av.FFmpegError:
                lost += 1
        missing = lost * self._frame_samples
        return bytes(2 * missing if missing <= _LONGEST_FILL else 0) + sound
