// The story that the page shows, and everything that can be done to it.
import { setting } from "./address";
import { Link } from "./link";
import type { Design, Entry, Message, Progress } from "./inspections";
import type { Ruling } from "./protocol";
import { reason } from "./words";
import { World } from "./world";

const POLL_MS = 200;
const NOTICE_MS = 6000;
/** A step looks no further ahead than this for something to happen. */
const STEP_SECONDS = 600;

export class Session {
  readonly link = new Link(
    (message) => this.receive(message),
    () => this.lose(),
  );
  world?: World;
  progress?: Progress;
  /** With what is to come, after scrubbing back. */
  script: Entry[] = [];
  /** How many of its entries have happened. */
  told = 0;
  /** This changes whenever what was inspected may have. */
  moment = 0;
  speed = 1;
  isPlaying = setting("paused") === undefined;
  /** Time stands still while any is open. */
  dialogs = 0;
  notice: string | null = null;
  private noticeTimer?: ReturnType<typeof setTimeout>;
  private listeners = new Set<() => void>();
  private owed = 0;
  private onTicked?: () => void;
  private jobs = 0;
  private seeks = 0;
  private queue = Promise.resolve();
  private wanted?: number;
  private shown = "";
  private designed?: World;

  start(): void {
    this.link.connect();
    const poll = (): unknown => this.refresh().finally(() => setTimeout(poll, POLL_MS));
    poll();
  }

  get isWatching(): boolean {
    return this.world?.welcome.watching === true;
  }

  get canSteer(): boolean {
    return this.link.trouble === null && !this.isWatching;
  }

  get isOver(): boolean {
    return this.progress !== undefined && (this.progress.ending ?? this.progress.fault) !== null;
  }

  get isBusy(): boolean {
    return this.jobs > 0;
  }

  get isSeeking(): boolean {
    return this.seeks > 0;
  }

  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  changed(): void {
    this.listeners.forEach((it) => it());
  }

  say(text: string | null): void {
    clearTimeout(this.noticeTimer);
    this.notice = text;
    if (text !== null) this.noticeTimer = setTimeout(() => this.say(null), NOTICE_MS);
    this.changed();
  }

  private lose(): void {
    this.settle();
    [this.progress, this.shown] = [undefined, ""];
    this.changed();
  }

  private settle(): void {
    this.onTicked?.();
    this.onTicked = undefined;
  }

  private receive(message: Message): void {
    if (message.type === "welcome") {
      const design = this.world?.design;
      this.world = new World(message);
      if (design) this.world.design = design;
      if (this.isWatching) this.settle();
      void this.refresh();
    }
    this.world?.take(message);
    if (message.type === "thing") this.designed = undefined;
    if (message.type === "ticked") this.settle();
    if (message.type === "ruling") this.rule(message);
    if (message.type === "error") {
      this.settle();
      if (!this.isWatching) this.say(reason(message.message));
    }
    // The server ends a tick early at the pattern, which it plays as an act of this name.
    if (message.type === "journal" && message.entry.act?.startsWith("greenroom_found")) {
      this.play(false);
      this.say(`Stopped at: ${this.progress?.pattern}`);
    }
  }

  private rule({ act, allowed, why, instead }: Ruling): void {
    if (!allowed) this.say(instead ? `${act} goes wrong: ${instead}` : `Not ${act}: ${why}`);
  }

  private async refresh(): Promise<void> {
    try {
      const { world } = this;
      if (world && world !== this.designed) {
        this.designed = world;
        const design = await this.link.inspect<Design>("set");
        // A seek changes nothing of it, and the stage need not be dressed again.
        if (!world.isDesigned || JSON.stringify(design) !== JSON.stringify(world.design)) world.design = design;
        world.version++;
        this.shown = "";
      }
      do {
        const known = { draft: this.progress?.script.draft ?? 0, from: this.progress ? this.script.length : 0 };
        this.absorb(await this.link.inspect<Progress>("story", known));
      } while (this.progress?.script.more);
    } catch {
      // Only a lost connection fails these, and that is shown.
    }
  }

  private absorb(progress: Progress): void {
    const { from, entries, draft } = progress.script;
    const summary = JSON.stringify({ ...progress, script: [draft, from + entries.length] });
    if (summary === this.shown) return;
    if (this.progress && progress.reloads > this.progress.reloads) this.say("Reloaded");
    this.script.length = from;
    this.script.push(...entries);
    this.told = Math.min(progress.told, this.script.length);
    [this.progress, this.shown] = [progress, summary];
    this.moment++;
    this.changed();
  }

  private tick(dt: number): Promise<void> {
    this.link.send({ type: "tick", dt });
    const before = this.onTicked;
    return new Promise((resolve) => (this.onTicked = () => resolve(before?.())));
  }

  /** So much real time has gone by. */
  pass(seconds: number): void {
    if (!this.isPlaying || this.dialogs > 0 || this.isBusy || !this.canSteer || !this.progress || this.isOver) return;
    this.owed = Math.min(1, this.owed + seconds * this.speed);
    if (this.onTicked || this.owed * (this.world?.welcome.ticks_per_second ?? 1) < 1) return;
    void this.tick(this.owed);
    this.owed = 0;
  }

  /** Jobs are done one at a time, and playing waits for them. */
  private run(job: () => Promise<unknown> | void): Promise<void> {
    const done = this.queue.then(job).finally(async () => {
      await this.refresh();
      this.jobs--;
      this.changed();
    });
    this.jobs++;
    this.changed();
    return (this.queue = done.then(
      () => {},
      (error) => this.say(reason(error)),
    ));
  }

  private steer(what: string, more: object): Promise<unknown> {
    return this.link.request({ type: "steer", what, ...more });
  }

  play(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    if (isPlaying && this.isOver) this.seek(0);
    void this.run(() => {});
  }

  seek(t: number): void {
    // A drag asks for many moments, and only the latest matters.
    const isWaiting = this.wanted !== undefined;
    this.wanted = Math.max(0, t);
    if (isWaiting) return;
    this.seeks++;
    void this.run(async () => {
      const t = this.wanted;
      this.wanted = undefined;
      await this.steer("seek", { t })
        .then(() => this.refresh())
        .finally(() => this.seeks--);
    });
  }

  /** To just after an entry. A seek to 0 would go to the opening, which is before those of the first tick. */
  goTo({ t }: Entry): void {
    this.seek(Math.max(t, Number.MIN_VALUE));
  }

  /** To the next or the last thing in the script. */
  step(direction: 1 | -1): void {
    this.isPlaying = false;
    void this.run(async () => {
      await this.refresh();
      const now = this.progress?.t ?? 0;
      if (direction < 0) return this.steer("seek", { t: this.script.findLast((it) => it.t < now - 0.002)?.t ?? 0 });
      const next = (): Entry | undefined => this.script.find((it) => it.t > now + 0.002);
      for (let ahead = 0; !next() && !this.isOver && this.canSteer && ahead < STEP_SECONDS; ahead++) {
        await this.tick(1);
        await this.refresh();
      }
      return next() && this.steer("seek", { t: next()?.t });
    });
  }

  attempt(act: string): void {
    void this.run(async () => {
      const ruling = this.link.request<Ruling>({ type: "attempt", act });
      const [ruled] = await Promise.all([ruling, this.tick(1.001 / (this.world?.welcome.ticks_per_second ?? 1))]);
      this.rule(ruled);
    });
  }

  async restart(seed: string): Promise<void> {
    if (!/^\d+$/.test(seed) || BigInt(seed) >= 2n ** 64n) return this.say("A seed is a whole number, such as 7.");
    await this.run(() => this.sendRestart(BigInt(seed)));
  }

  /** The seed is read when the job's turn comes, since one before it may change that. */
  nextSeed(): void {
    void this.run(() => this.sendRestart(BigInt.asUintN(64, BigInt(this.progress?.seed ?? 0) + 1n)));
  }

  private sendRestart(seed: bigint): void {
    // As a number of JavaScript's, a long seed would lose digits.
    this.link.send(`{"type":"restart","seed":${seed}}`);
  }

  /** Gives what is wrong with it, if anything. */
  async amend(what: "break" | "test", more: object): Promise<string | null> {
    let flaw = null;
    await this.run(() => this.steer(what, more).catch((error) => (flaw = reason(error))));
    return flaw;
  }
}
