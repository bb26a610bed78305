"""A real Zed on a virtual screen, with the agent behind a wire tap. Linux only."""

import json
import os
import shlex
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

HERE = Path(__file__).parent
PATIENCE_SECONDS = 45
MESSAGE_BOX = 1100, 790


def until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.05)
    return result


class Zed(ExitStack):
    def __init__(self, executable, scratch, agent_env):
        super().__init__()
        self.executable, self.scratch = executable, scratch
        (scratch / "run").mkdir(mode=0o700)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(scratch),
            "XDG_RUNTIME_DIR": str(scratch / "run"),
            "LANG": "C.UTF-8",
            "ZED_ALLOW_ROOT": "true",
            "ZED_ALLOW_EMULATED_GPU": "1",
        }
        self._configure(agent_env)

    def _configure(self, agent_env):
        """The shipped settings and key bindings, with the tap in place of the command."""
        settings = json.loads((HERE / "settings.json").read_text())
        agent = shlex.join([sys.executable, "-m", "socratic_acp"])
        taps = (shlex.quote(str(self.scratch / name)) for name in ("to-agent", "to-zed"))
        tapped = "tee -a {} | {agent} | tee -a {}".format(*taps, agent=agent)
        settings["agent_servers"]["Socratic"] |= {
            "command": "sh",
            "args": ["-c", tapped],
            "env": agent_env,
        }
        settings |= {
            "session": {"trust_all_worktrees": True},
            "buffer_font_size": 13,
            "auto_update": False,
            "telemetry": {"diagnostics": False, "metrics": False},
            "agent": {"default_width": 620},
            "project_panel": {"starts_open": False},
            "languages": {"Markdown": {"soft_wrap": "none", "prettier": {"allowed": False}}},
        }
        (folder := self.scratch / ".config/zed").mkdir(parents=True)
        (folder / "settings.json").write_text(json.dumps(settings))
        (folder / "keymap.json").write_text((HERE / "keymap.json").read_text())

    def _spawn(self, *command, **more):
        process = subprocess.Popen(command, env=self.env, stderr=subprocess.DEVNULL, **more)
        self.callback(process.wait)
        self.callback(process.kill)
        return process

    def open(self, folder, note):
        # With the Composite extension, the window stays black.
        options = "-displayfd 1 -screen 0 1400x900x24 -nolisten tcp -extension Composite"
        screen = self._spawn("Xvfb", *options.split(), stdout=subprocess.PIPE)
        self.env["DISPLAY"] = f":{int(screen.stdout.readline())}"
        self._spawn("openbox", stdout=subprocess.DEVNULL)
        self._spawn(self.executable, folder, note, stdout=subprocess.DEVNULL)
        until(lambda: note.name in self._x("getactivewindow", "getwindowname"), "Zed's window")
        self._x("getactivewindow", "windowsize", "1400", "880", "windowmove", "0", "0")

    def _x(self, *arguments):
        done = subprocess.run(["xdotool", *arguments], env=self.env, capture_output=True, text=True)
        return done.stdout

    def press(self, *keys):
        self._x("key", "--delay", "60", *keys)

    def type(self, text):
        self._x("type", "--delay", "25", "--", text)

    def click(self, x, y):
        self._x("mousemove", str(x), str(y), "click", "1")

    def approve(self):
        """Zed 0.226 gives an outside agent's options no key. They sit above the message box."""
        self.click(850, 661)

    def wire(self, side):
        messages = []
        with suppress(FileNotFoundError, ValueError):  # The last line may be half written.
            for line in (self.scratch / side).read_text().splitlines():
                messages.append(json.loads(line))
        return messages

    def sent(self, method, side="to-agent"):
        return [message for message in self.wire(side) if message.get("method") == method]

    def endings(self):
        results = (message.get("result") or {} for message in self.wire("to-zed"))
        return [result["stopReason"] for result in results if "stopReason" in result]

    def press_until(self, key, condition, what):
        """For a key that is lost while Zed has yet to draw what it acts on."""
        for _ in range(PATIENCE_SECONDS // 3):
            self.press(key)
            deadline = time.monotonic() + 3
            while time.monotonic() < deadline:
                if condition():
                    return
                time.sleep(0.05)
        raise TimeoutError(what)

    def submit(self, text):
        count = len(self.sent("session/prompt"))
        self.type(f"{text} ")  # The space closes the menu of commands.
        self.press_until("Return", lambda: len(self.sent("session/prompt")) > count, text)

    def say(self, text):
        count = len(self.endings())
        self.submit(text)
        until(lambda: len(self.endings()) > count, f"the answer to {text!r}")

    def settled(self):
        """The screen, once it has stood still. The wire cannot tell when a frame is drawn."""
        frames = []

        def still():
            grab = ["import", "-window", "root", "-strip", "png:-"]
            frames.append(subprocess.run(grab, env=self.env, capture_output=True).stdout)
            return frames[-1] in frames[-4:-2] or len(frames) > 12

        until(still, "a still screen")
        return frames[-1]
