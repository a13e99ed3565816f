// Keeping a page current, and knowing when it is not.
//
// A healthy socket speaks at least every 3 s, and nothing else is needed. When it is overdue or gone, the page
// tries a new socket and a poll about every 2 s. Either may be the one that gets through: a network can block
// sockets, Firefox delays them after a failure, and a poll can be given a connection that died silently.

import { ask, closeDeadConnections } from "./request.js";

const OVERDUE = 4000;
const RETRY = 2000;
const RETRY_WHILE_HIDDEN = 30_000;
const STALE = 10_000;
const LONGEST_WAIT = 20_000;
// How long a socket has to bring the news, before a poll asks for it too.
const HEAD_START = 500;
const MOST_POLLS = 3;
const NO_SEAT = 4403;
// Firefox never lets go of a socket that stalled while connecting, even once it is closed, and each takes one
// of the six connections that it allows a site. So there a socket is tried only on a path that has just worked.
const KEEPS_STALLED = navigator.userAgent.includes("Firefox/");
const MOST_KEPT = 2;

const since = (then) => Date.now() - then;
const isOpen = (link) => link?.ws.readyState === WebSocket.OPEN;

// `page` is { root, tag(), sight(), patch(html, tag), status(current, connected) }.
export function connect(page) {
  // A socket is on trial until it brings a tag. Its `tag` and `sight` are what the server takes the page
  // to have and to show, and `at` is when it was made or last spoke.
  let socket = null;
  let trial = null;
  // The unanswered ones, oldest first. Each is { stop, at }.
  let polls = [];
  let pollAgain = false;
  let pollsAnswered = 0;
  let roundTrip = 0;
  let stalls = 0;
  let current = true;
  // Whether the browser's idle connections have been checked since the page was last current.
  let noneDead = false;
  let confirmedAt = 0;
  let dialledAt = 0;
  const timers = {};

  const report = () => page.status(current, Boolean(socket));

  function after(wait, job) {
    clearTimeout(timers[job.name]);
    timers[job.name] = setTimeout(job, wait);
  }

  function query() {
    const { shown, hidden } = page.sight();
    return new URLSearchParams([
      ["tag", page.tag()],
      ...shown.map((name) => ["shown", name]),
      ...hidden.map((name) => ["hidden", name]),
    ]);
  }

  function confirm() {
    // Whatever these bring may be older than what the page has now.
    stopPolls();
    current = true;
    noneDead = false;
    confirmedAt = Date.now();
    after(STALE, doubt);
    report();
  }

  function doubt() {
    current = false;
    report();
  }

  function retry() {
    // Varied, so that the pages that lost one server do not come back to it in step.
    after((document.hidden ? RETRY_WHILE_HIDDEN : RETRY) * (0.9 + Math.random() / 5), retry);
    if (socket && since(socket.at) > STALE) hangUp(socket);
    if (trial && since(trial.at) > patience()) hangUp(trial);
    const dials = !trial && mayDial();
    if (dials) dial();
    if ((socket || polls.length) && !noneDead) {
      noneDead = true;
      closeDeadConnections(HEAD_START);
    }
    timers.poll = setTimeout(() => (dials && isOpen(trial)) || poll(), HEAD_START);
  }

  // Browsers connect one socket at a time, so one that stalls must make way. A slow path needs longer.
  function patience() {
    if (isOpen(trial)) return STALE;
    return KEEPS_STALLED ? Infinity : Math.min(3000 + 4 * roundTrip, 2 * LONGEST_WAIT);
  }

  function mayDial() {
    if (KEEPS_STALLED && (stalls >= MOST_KEPT || since(confirmedAt) > RETRY + HEAD_START)) return false;
    // Where only polls get through, sockets are tried less and less often.
    return since(dialledAt) >= Math.min(pollsAnswered * 1000, LONGEST_WAIT);
  }

  function dial() {
    const ws = new WebSocket(`${location.origin.replace("http", "ws")}${page.root}/socket?${query()}`);
    const link = { ws, tag: page.tag(), sight: JSON.stringify(page.sight()), at: Date.now() };
    trial = link;
    dialledAt = link.at;
    ws.onopen = () => tellSight(link);
    ws.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      link.at = Date.now();
      if (message.wait) waitInLine(link);
      else hear(link, message);
    };
    ws.onclose = ({ code }) => {
      if (code === NO_SEAT) return location.reload();
      if (link === trial && since(link.at) > STALE) stalls += 1;
      if (link === socket || link.waited) {
        // A path that says when a connection has ended leaves no dead ones.
        noneDead = true;
        after(Math.random() * RETRY, retry);
      }
      hangUp(link);
    };
  }

  function hangUp(link) {
    if (!link) return;
    link.ws.onmessage = link.ws.onclose = null;
    link.ws.close();
    if (link === trial) trial = null;
    if (link !== socket) return;
    socket = null;
    report();
  }

  function tellSight(link) {
    const sight = JSON.stringify(page.sight());
    if (!isOpen(link) || sight === link.sight) return;
    link.sight = sight;
    link.ws.send(sight);
  }

  // The server is busy with other pages that have just come back. Asking again would only add to its work.
  function waitInLine(link) {
    link.waited = true;
    stopPolls();
    clearTimeout(timers.poll);
    after(STALE, retry);
  }

  function hear(link, { at, from, to = at, html }) {
    const other = link === socket ? trial : socket;
    // Even a push of everything may be older than a poll that has landed since the socket last spoke.
    const follows = at === undefined && (from ?? link.tag) === page.tag();
    link.tag = to;
    if (follows) page.patch(html, to);
    const level = to === page.tag();
    if (level || link === trial) {
      [socket, trial] = [link, null];
      hangUp(other);
    }
    if (level) rest();
    else catchUp();
  }

  function rest() {
    pollsAnswered = 0;
    clearTimeout(timers.poll);
    after(OVERDUE, retry);
    confirm();
  }

  function catchUp() {
    if (polls.length) pollAgain = true;
    else poll();
  }

  async function poll() {
    // The oldest is left to finish, in case the path is only slow. The others keep looking for a new path.
    if (polls.length && since(polls[0].at) > LONGEST_WAIT) polls.shift().stop.abort();
    if (polls.length >= MOST_POLLS) polls.splice(1, 1)[0].stop.abort();
    const mine = { stop: new AbortController(), at: Date.now() };
    polls.push(mine);
    const reply = await ask(`${page.root}/live?${query()}`, { signal: mine.stop.signal }).catch(() => null);
    if (!polls.includes(mine)) return;
    polls = polls.filter((each) => each !== mine);
    if (reply?.status === 403) return location.reload();
    if (reply?.status === 200 && reply.tag) page.patch(reply.html, reply.tag);
    else if (reply?.status !== 204) return socket || doubt();
    const again = pollAgain;
    pollsAnswered += 1;
    roundTrip = since(mine.at);
    if (socket?.tag === page.tag() && since(socket.at) < RETRY) rest();
    else confirm();
    if (again) poll();
  }

  function stopPolls() {
    for (const { stop } of polls) stop.abort();
    polls = [];
    pollAgain = false;
  }

  // A phone that slept ran no timers, and can hold a socket that looks open and is dead.
  function wake() {
    if (document.hidden || (socket && since(confirmedAt) < OVERDUE)) return;
    if (since(confirmedAt) > STALE) doubt();
    noneDead = false;
    retry();
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  addEventListener("online", wake);
  addEventListener("offline", () => {
    hangUp(socket);
    doubt();
    after(RETRY, retry);
  });

  confirm();
  dial();
  after(RETRY, retry);

  return {
    turned() {
      tellSight(socket);
      tellSight(trial);
      if (socket && !polls.length) return;
      stopPolls();
      poll();
    },
    // A push that is only late is waited for. Asking for it would make a busy server busier.
    sent() {
      if (!socket) catchUp();
    },
  };
}
