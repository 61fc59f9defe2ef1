"""Ties touch and pen to the station's screen, so that they turn with it. Sway does so only for built-in panels."""

import json
import subprocess


def swaymsg(*arguments: str) -> bytes:
    return subprocess.run(["swaymsg", "--raw", *arguments], stdout=subprocess.PIPE, check=True).stdout


def map_to_the_focused_screen() -> None:
    for output in json.loads(swaymsg("--type", "get_outputs")):
        if output.get("focused"):
            for kind in ("touch", "tablet_tool"):
                swaymsg(f"input type:{kind} map_to_output {output['name']}")


if __name__ == "__main__":
    # A screen that is plugged in or switched on later shows as a change of workspace.
    subscribe = ["swaymsg", "--raw", "--monitor", "--type", "subscribe", '["workspace", "window"]']
    with subprocess.Popen(subscribe, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as events:
        map_to_the_focused_screen()
        for _event in events.stdout or ():
            map_to_the_focused_screen()
