"""Checks the practice Patchwork's push channels with Pusher's own client. Needs Node.js and npm."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from kiosk.sandbox.server import Sandbox

CLIENT = "pusher-js@8.6.0"


def check(folder, sandbox):
    subprocess.run(
        [
            "npm",
            "install",
            "--silent",
            "--no-package-lock",
            "--no-audit",
            "--ignore-scripts",
            "--prefix",
            folder,
            CLIENT,
        ],
        check=True,
    )
    patchwork = sandbox.patchwork
    sandbox.push.activity_seconds = 1
    action = patchwork.propose("scan_document@1")
    facts = {
        "url": sandbox.url,
        "mintUrl": sandbox.mint_url,
        "secret": patchwork.mint_secret,
        "threadId": action.thread_id,
    }
    command = ["node", Path(__file__).with_name("client.cjs"), json.dumps(facts)]
    environment = os.environ | {"NODE_PATH": str(folder / "node_modules")}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as client:
        for line in client.stdout:
            match line.strip():
                case "propose":
                    action = patchwork.propose("collect_signature@1", after=action)
                case "withdraw":
                    patchwork.withdraw(action)
                case "drop":
                    sandbox.drop_sockets()
                case remark:
                    print(remark)
    return client.returncode


with tempfile.TemporaryDirectory() as scratch, Sandbox(Path(scratch)) as running:
    sys.exit(check(Path(scratch), running))
