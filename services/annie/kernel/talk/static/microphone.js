// An audio worklet: the microphone at the device's own rate in, 16-bit frames at 16 kHz out.
// Not every browser lets a page choose the rate of a microphone.
const RATE = 16000;
const FRAME = 256;

registerProcessor(
  "microphone",
  class extends AudioWorkletProcessor {
    frame = new Int16Array(FRAME);
    filled = 0;
    sum = 0;
    covered = 0;

    process([[samples = []]]) {
      for (const sample of samples) {
        // Each output is the mean of the input that it covers, which also keeps aliasing down.
        let width = RATE / sampleRate;
        while (this.covered + width >= 1) {
          this.emit(this.sum + sample * (1 - this.covered));
          width -= 1 - this.covered;
          this.sum = this.covered = 0;
        }
        this.sum += sample * width;
        this.covered += width;
      }
      return true;
    }

    emit(sample) {
      this.frame[this.filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.filled === FRAME) {
        this.port.postMessage(this.frame);
        this.filled = 0;
      }
    }
  },
);
