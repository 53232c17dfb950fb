"""Records the virtual loudspeaker of .ci/sound, and speaks into its microphone."""

import shutil
import subprocess
import threading
import time
import wave

import numpy as np

RATE, FRAME = 16000, 160  # a frame is 10 ms
AUDIBLE = 0.01


def has_sound():
    tools = all(map(shutil.which, ("pactl", "parec", "aplay", "espeak-ng")))
    return tools and b"\tmic\t" in subprocess.run(["pactl", "list", "short", "sinks"], capture_output=True).stdout


class Recording:
    def __enter__(self):
        command = [
            "parec",
            "-d",
            "out.monitor",
            "--latency-msec=10",
            f"--rate={RATE}",
            "--channels=1",
            "--format=float32le",
        ]
        self.process, self.frames, self.loud_at = subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0), [], []
        self.reader = threading.Thread(target=self._read)
        self.reader.start()
        while not self.frames:
            time.sleep(0.01)
        return self

    def _read(self):
        waiting = b""
        while chunk := self.process.stdout.read(FRAME * 4):
            waiting += chunk
            if len(waiting) >= FRAME * 4:
                self.frames.append(np.frombuffer(waiting[: FRAME * 4], np.float32))
                waiting = waiting[FRAME * 4 :]
                if abs(self.frames[-1]).max() > AUDIBLE:
                    self.loud_at.append(time.monotonic())

    def wait_for_sound(self, after=0):
        deadline = time.monotonic() + 30
        while not (heard := [moment for moment in self.loud_at if moment > after]):
            assert time.monotonic() < deadline, "nothing was heard"
            time.sleep(0.002)
        return heard[0]

    def __exit__(self, *_):
        time.sleep(0.3)
        self.process.terminate()
        self.reader.join()
        self.process.communicate()

    @property
    def sound(self):
        return np.concatenate(self.frames)

    @property
    def seconds_of_sound(self):
        return len(self.loud_at) * FRAME / RATE

    @property
    def pitch(self):
        """The median over the loud stretches, by autocorrelation."""
        windows = self.sound[: len(self.sound) // 640 * 640].reshape(-1, 640)
        loud = [window for window in windows if window.std() > 0.03]
        return np.median(
            [RATE / (40 + np.correlate(window, window, "full")[639 + 40 : 639 + 260].argmax()) for window in loud]
        )


def samples_of(path):
    """A mono WAV file, at the rate that Whisper takes."""
    with wave.open(str(path)) as file:
        sound, rate = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768, file.getframerate()
    return np.interp(np.arange(0, len(sound), rate / RATE), np.arange(len(sound)), sound).astype(np.float32)


def speak_into_microphone(path):
    subprocess.run(["paplay", "-d", "mic", "--latency-msec=20", path], check=True)
