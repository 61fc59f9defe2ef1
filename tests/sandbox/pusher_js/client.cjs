// Run by check.py, which does what this prints: propose, withdraw or drop.
const assert = require("node:assert/strict");
const Pusher = require("pusher-js");

const { url, mintUrl, secret, threadId } = JSON.parse(process.argv[2]);
const next = (emitter, event) => new Promise((resolve) => emitter.bind(event, resolve));
const passed = (what) => console.log(`ok: ${what}`);

async function call(target, credential, body) {
  const headers = { Authorization: `Bearer ${credential}`, "Content-Type": "application/json" };
  return (await fetch(target, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) })).json();
}

async function main() {
  const { token } = await call(mintUrl, secret, {});
  const api = (path, body) => call(`${url}/v1/loom${path}`, token, body);
  const { key, cluster } = (await api("/realtime/config")).data;
  const { hostname, port } = new URL(url);
  const connect = (appKey, signedFor = (socketId) => socketId) =>
    new Pusher(appKey, {
      cluster,
      wsHost: hostname,
      wsPort: port,
      wssPort: port,
      forceTLS: false,
      enableStats: false,
      enabledTransports: ["ws"],
      channelAuthorization: {
        customHandler: async ({ socketId, channelName }, done) =>
          done(null, await api("/realtime/auth", { socket_id: signedFor(socketId), channel_name: channelName })),
      },
    });

  const pusher = connect(key);
  const channel = pusher.subscribe(`private-thread-${threadId}`);
  await next(channel, "pusher:subscription_succeeded");
  passed("connects and subscribes");

  console.log("propose");
  const proposed = await next(channel, "action.proposed");
  assert.equal(proposed.thread_id, threadId);
  const outcome = { tool_call_id: proposed.data.tool_call_id, state: "occurred" };
  await Promise.all([next(channel, "run.completed"), api(`/runs/${proposed.run_id}/outcome`, outcome)]);
  passed("hears action.proposed and run.completed");

  assert.equal((await next(pusher.connection, "message")).event, "pusher:pong");
  passed("has its ping answered");

  console.log("drop");
  await next(channel, "pusher:subscription_succeeded");
  console.log("propose\nwithdraw");
  await next(channel, "run.failed");
  passed("subscribes again after a drop, and hears run.failed");

  const impostor = connect(key, () => "0.0");
  const refused = impostor.subscribe(channel.name);
  assert.match((await next(impostor.connection, "error")).data.message, /Invalid signature/);
  assert.equal(refused.subscribed, false);
  passed("is refused with another socket's signature");

  assert.equal((await next(connect("wrong").connection, "error")).error.data.code, 4001);
  passed("is refused with a wrong key");
}

setTimeout(() => assert.fail("The check did not finish"), 40_000);
main().then(() => process.exit(0));
