// One call: the microphone goes up a socket, and her sound and messages come down it.
const LEAD_SECONDS = 0.06; // Her sound is played this late, so that the network may be uneven.
const MOST_UNSENT = 2_000_000; // A minute of sound.

export class Call {
  #audio = new AudioContext({ latencyHint: "interactive" }); // Made in the tap, as iOS demands.
  #playing = new Set();
  #playsUntil = 0;
  #outputRate;
  #microphone;
  #socket;
  #awake;
  isMuted = false;

  constructor(on) {
    this.on = on;
  }

  // The socket first: she wakes while the browser asks for the microphone, and misses no word.
  async open(token) {
    const address = new URL("../v1/talk", import.meta.url).href.replace(/^http/, "ws");
    const hex = Array.from(token, (letter) => letter.charCodeAt(0).toString(16)).join("");
    this.#socket = new WebSocket(address, ["annie.talk", `bearer.${hex}`]);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = ({ code, reason }) => this.on.ended(code, reason);
    await new Promise((resolve) => (this.#socket.onopen = resolve));

    await this.#audio.audioWorklet.addModule(new URL("microphone.js", import.meta.url));
    const worklet = new AudioWorkletNode(this.#audio, "microphone", { numberOfOutputs: 0 });
    worklet.port.onmessage = ({ data }) => this.#send(data);
    this.#microphone = await navigator.mediaDevices.getUserMedia({
      audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true },
    });
    if (this.#audio.state === "closed") return this.close();
    this.#audio.createMediaStreamSource(this.#microphone).connect(worklet);
    this.#microphone.getTracks()[0].onended = () => this.on.ended(1000, "The microphone went away.");
    this.#awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }

  interrupt() {
    this.#flush();
    if (this.#outputRate) this.#socket.send(JSON.stringify({ type: "interrupt" }));
  }

  close() {
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#microphone?.getTracks().forEach((track) => track.stop());
    this.#awake?.release();
    if (this.#audio.state !== "closed") this.#audio.close();
  }

  #send(samples) {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    if (this.#socket.bufferedAmount > MOST_UNSENT) return this.on.ended(1006, "");
    if (this.isMuted) samples.fill(0);
    this.#socket.send(samples);
    this.on.level(Math.max(...samples) / 32768);
  }

  #receive(data) {
    if (typeof data !== "string") return this.#play(new Int16Array(data));
    const message = JSON.parse(data);
    if (message.type === "ready") this.#outputRate = message.output_rate;
    if (message.type === "flush") this.#flush();
    this.on.message(message);
  }

  #play(samples) {
    const buffer = this.#audio.createBuffer(1, samples.length, this.#outputRate);
    buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 32768), 0);
    const source = new AudioBufferSourceNode(this.#audio, { buffer });
    const now = this.#audio.currentTime;
    if (this.#playsUntil < now) {
      // On a whole sample, or the frames would click where they meet.
      const rate = this.#audio.sampleRate;
      this.#playsUntil = Math.ceil((now + LEAD_SECONDS) * rate) / rate;
    }
    source.connect(this.#audio.destination);
    source.start(this.#playsUntil);
    this.#playsUntil += buffer.duration;
    if (!this.#playing.size) this.on.sound(true);
    this.#playing.add(source);
    source.onended = () => this.#playing.delete(source) && !this.#playing.size && this.on.sound(false);
  }

  #flush() {
    this.#playing.forEach((source) => source.stop());
    this.#playing.clear();
    this.#playsUntil = 0;
  }
}
