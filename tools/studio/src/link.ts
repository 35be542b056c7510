// The connection to the server, which is made again whenever it is lost.
import { setting } from "./address";
import type { Message, Request } from "./inspections";

const RETRY_MS = 1000;

interface Waiter {
  resolve: (message: unknown) => void;
  reject: (error: Error) => void;
}

export class Link {
  /** Why there is no connection, or null while there is one. */
  trouble: string | null = "Connecting…";
  private socket?: WebSocket;
  private waiters = new Map<number, Waiter>();
  private asked = 0;

  constructor(
    private receive: (message: Message) => void,
    private lose: () => void,
  ) {}

  connect(takeover = false): void {
    this.drop();
    const socket = new WebSocket(location.origin.replace(/^http/, "ws"));
    const [secret, token] = [setting("secret"), setting("token")];
    const hello = { type: "hello", protocol: 1, engine: "the studio", can: [], clock: "lockstep", axes: "three" };
    let refusal: string | null = null;
    this.socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ ...hello, yields: true, takeover, secret, token }));
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as Message;
      if (message.type === "welcome") this.trouble = null;
      if (message.type === "error" && message.fatal) refusal = message.message;
      else if (!this.answer(message)) this.receive(message);
    };
    socket.onclose = () => {
      this.drop();
      this.trouble =
        refusal ?? "The server has stopped. Run greenroom studio again, and open the address that it prints.";
      this.lose();
      setTimeout(() => this.socket ?? this.connect(), RETRY_MS);
    };
  }

  private drop(): void {
    if (this.socket) this.socket.onclose = this.socket.onmessage = null;
    this.socket?.close();
    this.socket = undefined;
    for (const waiter of this.waiters.values()) waiter.reject(new Error("the connection was lost"));
    this.waiters.clear();
  }

  private answer(message: Message): boolean {
    const waiter = this.waiters.get(message.id ?? 0);
    this.waiters.delete(message.id ?? 0);
    if (message.type === "error") waiter?.reject(new Error(message.message));
    else waiter?.resolve(message);
    return waiter !== undefined;
  }

  /** A string is sent as it is. */
  send(message: Request | string): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(typeof message === "string" ? message : JSON.stringify(message));
  }

  request<T>(message: Request): Promise<T> {
    if (this.socket?.readyState !== WebSocket.OPEN) return Promise.reject(new Error("there is no connection"));
    const id = ++this.asked;
    this.send({ ...message, id });
    return new Promise((resolve, reject) => this.waiters.set(id, { resolve: (it) => resolve(it as T), reject }));
  }

  async inspect<T>(what: string, more: object = {}): Promise<T> {
    return (await this.request<{ value: T }>({ type: "inspect", what, ...more })).value;
  }
}
