// The stage, with what lies over it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { DRAG } from "../stage/camera";
import { Stage, type View } from "../stage/stage";
import { capital } from "../words";
import { Offer } from "./choices";
import { useDesk } from "./hooks";

const HELP =
  "The stage. Arrows move the camera, with Shift they turn it, and plus and minus zoom. The Set panel lists what is on it.";

function Problems({ flaws }: { flaws: string[] }): JSX.Element {
  const { link, progress } = useDesk().session;
  const problem = progress?.problem ?? progress?.fault;
  const warnings = [progress?.warnings, ...flaws].filter(Boolean);
  return (
    <>
      {link.trouble && (
        <p role="alert" class="problem">
          ⚠ {link.trouble}
        </p>
      )}
      {problem && (
        <section role="alert" class="problem">
          <b>
            ⚠{" "}
            {progress?.problem
              ? "The edit has an error. This is the last story that had none."
              : "The story has stopped at a fault."}
          </b>
          <pre tabIndex={0}>{problem}</pre>
        </section>
      )}
      {progress && progress.lost.length > 0 && (
        <section role="alert" class="problem mild">
          <b>⚠ The story as it now stands has no place for these.</b>
          <pre tabIndex={0}>{progress.lost.join("\n")}</pre>
        </section>
      )}
      {warnings.length > 0 && (
        <details class="problem mild">
          <summary>Warnings</summary>
          <pre tabIndex={0}>{warnings.join("\n")}</pre>
        </details>
      )}
    </>
  );
}

export function Viewport({ view, setView }: { view: View; setView: (view: View) => void }): JSX.Element {
  const { session, world, chosen, offer } = useDesk();
  const [canvas, layer, pressed] = [
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLDivElement>(null),
    useRef({ x: 0, y: 0 }),
  ];
  const [stage, setStage] = useState<Stage | null>();
  useLayoutEffect(() => {
    let own: Stage | null = null;
    // Without WebGL the panels still work.
    if (canvas.current?.getContext("webgl2") && layer.current)
      own = new Stage(session, canvas.current, layer.current, () => setView("free"));
    let last = performance.now();
    const frame = (now: number): void => {
      const seconds = Math.max(0, Math.min(0.5, (now - last) / 1000));
      last = now;
      requestAnimationFrame(frame);
      session.pass(seconds);
      own?.frame(seconds);
    };
    requestAnimationFrame(frame);
    setStage(own);
  }, []);
  if (stage) Object.assign(stage, { view, chosen });
  const hover = (event: MouseEvent): void => {
    const name = stage?.pick(event.offsetX, event.offsetY);
    if (stage) stage.pointedAt = world.things.has(name ?? "") ? name : undefined;
    canvas.current?.classList.toggle("pointing", stage?.pointedAt !== undefined);
  };
  const click = ({ x, y, offsetX, offsetY }: MouseEvent): void => {
    const name =
      Math.hypot(x - pressed.current.x, y - pressed.current.y) > DRAG ? undefined : stage?.pick(offsetX, offsetY);
    if (name && (world.things.has(name) || world.welcome.player?.body)) offer(world.label(name), name);
  };
  return (
    <main>
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={HELP}
        onPointerDown={({ x, y }) => (pressed.current = { x, y })}
        onPointerMove={hover}
        onClick={click}
      />
      <div ref={layer} class="overlay" aria-hidden="true" />
      <div class="above">
        {stage === null && <p class="problem">⚠ This browser has no WebGL 2, so there is no stage.</p>}
        <Problems flaws={stage?.flaws ?? []} />
        <p role="status" class="notice">
          {session.notice}
        </p>
        {session.progress?.ending && (
          <section class="ending" aria-label="Ending">
            <small>The end</small>
            {capital(session.progress.ending)}
          </section>
        )}
      </div>
      <Offer />
    </main>
  );
}
