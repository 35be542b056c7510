// The 3D view. It draws only when something has changed.
import * as THREE from "three";
import type { Session } from "../session";
import type { World } from "../world";
import { Camera } from "./camera";
import { Cast } from "./cast";
import { House } from "./house";
import { Models } from "./models";
import { drawOverlay } from "./overlay";
import { strike } from "./parts";
import { Scenery } from "./scenery";
import { flawsOf } from "./shapes";
import { shotOf, type Shot } from "./shots";
import { linesOf, tagsOf } from "./tags";
import { holds } from "./walls";

export type View = "action" | "follow" | "eyes" | "set" | "free";

const SKY = "#dcead0";
/** Seconds for which figures go on settling after the last change. */
const SETTLING = 0.6;
/** Others this near to whom the camera is on are kept in the picture. */
const COMPANY = 5;

export class Stage {
  view: View = "action";
  chosen: string | null = null;
  pointedAt: string | undefined;
  private renderer: THREE.WebGLRenderer;
  private scene = new THREE.Scene();
  private sun = new THREE.DirectionalLight("#fff1dc", 1.35);
  private fog = new THREE.Fog(SKY);
  private camera: Camera;
  private models = new Models(() => this.dressAgain());
  private cast = new Cast(this.models);
  private scenery = new Scenery(this.models);
  private house?: House;
  private size = new THREE.Vector2(1, 1);
  private shown = { world: undefined as World | undefined, design: {}, set: "", state: "" };
  private restless = 0;
  private clock = 0;

  constructor(
    private session: Session,
    canvas: HTMLCanvasElement,
    private layer: HTMLElement,
    onTaken: () => void,
  ) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.camera = new Camera(canvas, () => this.wake(), onTaken);
    Object.assign(this.sun.shadow, { normalBias: 0.05, intensity: 0.75 }).mapSize.set(2048, 2048);
    Object.assign(this.scene, { background: new THREE.Color(SKY), fog: this.fog });
    this.sun.castShadow = true;
    this.scene.add(
      new THREE.HemisphereLight("#ffffff", "#ead9c4", 2),
      this.sun,
      this.sun.target,
      this.cast.root,
      this.scenery.root,
    );
    canvas.addEventListener("webglcontextrestored", () => this.dressAgain());
    new ResizeObserver(() => this.size.set(layer.clientWidth || 1, layer.clientHeight || 1)).observe(layer);
  }

  get flaws(): string[] {
    const { world } = this.session;
    return world ? [...flawsOf(world), ...this.models.flawsOf(world.design.models)] : [];
  }

  private wake(): void {
    this.restless = Math.max(this.restless, Number.MIN_VALUE);
  }

  private dressAgain(): void {
    this.shown.set = "";
    this.shown.world = undefined;
    this.session.changed();
  }

  private dress(world: World): void {
    const { places, ways, things } = world.welcome;
    const set = JSON.stringify([
      places,
      ways,
      world.design,
      things.map((it) => [it.name, it.label, it.is === "mark" && it.at]),
    ]);
    if (set === this.shown.set) return;
    this.shown.set = set;
    this.models.keep(world.design.models);
    this.cast.dismiss();
    this.scenery.clear();
    if (this.house) strike(this.house.root);
    this.house = new House(world, this.models);
    this.scene.add(this.house.root);
    const { center, radius } = this.house.bounds.getBoundingSphere(new THREE.Sphere());
    const reach = radius + 9;
    this.sun.target.position.copy(center);
    this.sun.position.set(0.55, 1, 0.45).multiplyScalar(reach).add(center);
    Object.assign(this.sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      far: reach * 3,
    }).updateProjectionMatrix();
    this.renderer.shadowMap.needsUpdate = true;
  }

  /** So much real time has gone by. */
  frame(seconds: number): void {
    const { world, told, speed } = this.session;
    if (!world?.isDesigned) return;
    const isNew = world !== this.shown.world || world.design !== this.shown.design;
    const state = String([world.version, told, this.view, this.chosen, this.pointedAt, ...this.size]);
    if (isNew) this.dress(world);
    const isAbrupt = matchMedia("(prefers-reduced-motion)").matches;
    if (isNew || state !== this.shown.state) this.restless = isAbrupt ? Number.MIN_VALUE : SETTLING;
    Object.assign(this.shown, { world, design: world.design, state });
    this.layer.dataset.still = String(this.restless <= 0);
    if (this.restless <= 0) return;
    this.restless -= seconds;
    const ease = isNew || this.restless <= 0 ? 1 : 1 - Math.exp(-seconds * 16 * Math.max(1, speed));
    const viewer = this.view === "eyes" ? this.chosen : null;
    this.clock += (world.t - this.clock) * ease;
    this.cast.update(world, this.clock, ease, viewer);
    if (this.scenery.update(world, this.cast, ease)) this.renderer.shadowMap.needsUpdate = true;
    const isOwn = this.chosen && (this.view === "follow" || this.view === "eyes");
    const shot = isOwn ? { who: this.chosen ?? "", reach: 1 } : shotOf(world, this.session.script, told);
    this.fit();
    if (this.point(world, shot, isAbrupt ? 1 : 1 - Math.exp(-seconds * 2.5 * Math.max(1, speed)))) this.wake();
    this.draw(world, shot, viewer);
  }

  private fit(): void {
    const { x, y } = this.size;
    if (this.renderer.getSize(new THREE.Vector2()).equals(this.size)) return;
    this.renderer.setDrawingBufferSize(x, y, Math.min(devicePixelRatio, 2));
    Object.assign(this.camera.lens, { aspect: x / y }).updateProjectionMatrix();
  }

  /** Says whether the camera is still on its way. */
  private point(world: World, shot: Shot | undefined, ease: number): boolean {
    const [thing, actor] = [world.things.get(shot?.who ?? ""), this.cast.actors.get(shot?.who ?? "")];
    if (this.view === "free") this.camera.release();
    else if (this.view === "set" || !shot || !thing?.at)
      return this.camera.frame(this.house?.bounds ?? new THREE.Box3(), ease);
    else if (this.view === "eyes" && actor) this.camera.lookOutOf(actor);
    else {
      const at = actor?.at ?? new THREE.Vector3(...thing.at);
      const near = world.leads().flatMap((it) => (it.place === thing.place && this.cast.actors.get(it.name)?.at) || []);
      const group = new THREE.Box3().setFromPoints([
        at,
        ...near.filter((it) => shot.reach >= 1 && it.distanceTo(at) < COMPANY),
      ]);
      const distance =
        (10 +
          Math.min(6, (world.places.get(thing.place ?? "")?.size[2] ?? 0) / 4) +
          group.getSize(new THREE.Vector3()).length() * 0.6) *
        shot.reach *
        Math.max(1, 1.3 / this.camera.lens.aspect);
      return this.camera.aim(group.getCenter(new THREE.Vector3()).setY(at.y + 1.2), distance, ease);
    }
    return false;
  }

  private draw(world: World, shot: Shot | undefined, viewer: string | null): void {
    const [{ lens, range }, { script, told }] = [this.camera, this.session];
    const place = world.things.get(shot?.who ?? "")?.place;
    [this.house, this.scenery].forEach((it) =>
      it?.cutAway(viewer ? null : lens.getWorldDirection(new THREE.Vector3())),
    );
    Object.assign(this.fog, { near: range * 1.2 + 12, far: range * 2.6 + 50 });
    this.renderer.render(this.scene, lens);
    const project = (point: THREE.Vector3): { x: number; y: number } | undefined => {
      const { x, y, z } = point.project(lens);
      const isSeen = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1;
      return isSeen ? { x: ((x + 1) / 2) * this.size.x, y: ((1 - y) / 2) * this.size.y } : undefined;
    };
    const lines = linesOf(world, script, told, place);
    const noted = new Set([this.chosen, this.pointedAt, shot?.who, ...lines.map((it) => it.who)]);
    const sight = {
      world,
      cast: this.cast,
      scenery: this.scenery,
      range,
      chosen: this.chosen,
      pointedAt: this.pointedAt,
      noted,
      project,
    };
    const tags = tagsOf({ ...sight, within: viewer ? place : undefined }).filter((it) => it.name !== viewer);
    drawOverlay(this.layer, world, tags, lines);
  }

  /** The thing under a point of the canvas, or else the place. */
  pick(x: number, y: number): string | undefined {
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2((x / this.size.x) * 2 - 1, 1 - (y / this.size.y) * 2), this.camera.lens);
    const { ray } = caster;
    const bodies = [...this.cast.actors].flatMap(([name, { at, isShown }]) => {
      const bounds = new THREE.Box3(new THREE.Vector3(-0.3, 0, -0.3), new THREE.Vector3(0.3, 1.7, 0.3)).translate(at);
      return isShown && !bounds.containsPoint(ray.origin) ? [[name, { bounds }] as const] : [];
    });
    const hits = [...bodies, ...this.scenery.items].flatMap(([name, { bounds }]) => {
      const hit = bounds.isEmpty() ? null : ray.intersectBox(bounds, new THREE.Vector3());
      return hit ? [{ name, distance: hit.distanceTo(ray.origin) }] : [];
    });
    const floor = this.house?.rooms.find((it) => {
      const hit = ray.intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0), -it.at[1]), new THREE.Vector3());
      return hit && holds(it, hit.toArray());
    });
    return (hits.sort((a, b) => a.distance - b.distance)[0] ?? floor)?.name;
  }
}
