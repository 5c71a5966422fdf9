// The live channel to the host. A phone that sleeps loses its socket, often without being told.

const SILENCE_MS = 12000; // the host sends something every five seconds
const REPLY_MS = 4000;
const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

export class Link {
  constructor({ opened, received, lost }) {
    this.handlers = { opened, received, lost };
    this.retryMs = FIRST_RETRY_MS;
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    window.addEventListener("pageshow", (event) => event.persisted && this.connect());
    window.addEventListener("online", () => this.connect());
    this.connect();
  }

  connect() {
    this.drop();
    this.socket = new WebSocket(`ws://${location.host}/live`);
    this.socket.onopen = this.handlers.opened;
    this.socket.onclose = () => this.retry();
    this.socket.onmessage = (event) => {
      this.retryMs = FIRST_RETRY_MS;
      this.expectNews(SILENCE_MS);
      this.handlers.received(JSON.parse(event.data));
    };
    this.expectNews(REPLY_MS);
  }

  // Nothing is queued: by the time the link is back, a move may mean something else.
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    this.expectNews(REPLY_MS);
    return true;
  }

  expectNews(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), milliseconds);
  }

  retry() {
    this.drop();
    this.handlers.lost();
    this.timer = setTimeout(() => document.hidden || this.connect(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }
}
