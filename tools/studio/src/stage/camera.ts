// The camera, and the ways of moving it.
import * as THREE from "three";
import { MapControls } from "three/addons/controls/MapControls.js";
import type { Actor } from "./cast";

const [LENS, EYE_LENS, EYE_HEIGHT] = [32, 62, 1.3];
const [FROM_ABOVE, FROM_THE_SIDE] = [0.98, 0.3];
/** Further than this it cuts, and does not glide. */
const CUT = 12;
/** A press that moves fewer pixels is a click. */
export const DRAG = 6;

export class Camera {
  readonly lens = new THREE.PerspectiveCamera(LENS, 1, 0.2, 4000);
  private controls: MapControls;
  private distance = 0;

  constructor(canvas: HTMLCanvasElement, onMove: () => void, onTaken: () => void) {
    this.controls = Object.assign(new MapControls(this.lens, canvas), {
      maxPolarAngle: 1.45,
      minDistance: 2,
      maxDistance: 2000,
      keyPanSpeed: 30,
      keyRotateSpeed: 10,
    });
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener("change", onMove);
    let pressed = new THREE.Vector2();
    canvas.addEventListener("pointerdown", (it) => (pressed = new THREE.Vector2(it.x, it.y)));
    canvas.addEventListener("pointermove", (it) => it.buttons && pressed.distanceTo(it) > DRAG && onTaken());
    canvas.addEventListener("wheel", onTaken, { passive: true });
    canvas.addEventListener("keydown", ({ key }) => {
      const zoom = key === "-" ? 1.2 : key === "+" || key === "=" ? 1 / 1.2 : 0;
      if (zoom) this.lens.position.lerpVectors(this.controls.target, this.lens.position.clone(), zoom);
      if (zoom || key.startsWith("Arrow")) onTaken();
      if (zoom) this.controls.update();
    });
  }

  get range(): number {
    return this.lens.position.distanceTo(this.controls.target);
  }

  private widen(fov: number): void {
    this.lens.fov = fov;
    this.lens.updateProjectionMatrix();
  }

  /** Goes part of the way to looking at a point, and says whether there is further to go. */
  aim(point: THREE.Vector3, distance: number, ease: number): boolean {
    const { target } = this.controls;
    const isCut = !this.distance || this.lens.fov !== LENS || target.distanceTo(point) > Math.max(CUT, this.distance);
    target.lerp(point, isCut ? 1 : ease);
    this.distance += (distance - this.distance) * (isCut ? 1 : ease);
    this.widen(LENS);
    this.lens.position.setFromSphericalCoords(this.distance, FROM_ABOVE, FROM_THE_SIDE).add(target);
    this.lens.lookAt(target);
    return target.distanceTo(point) + Math.abs(distance - this.distance) > 0.02;
  }

  /** Takes in all of a box. */
  frame(bounds: THREE.Box3, ease: number): boolean {
    const size = bounds.getSize(new THREE.Vector3());
    const [wide, deep] = [size.x * 0.96 + size.z * 0.3, size.z * 0.96 + size.x * 0.3];
    const span = Math.max(wide / this.lens.aspect, deep * 0.6 + 2.5);
    return this.aim(bounds.getCenter(new THREE.Vector3()), span * 1.8 + deep * 0.2, ease);
  }

  lookOutOf({ at, heading, costume }: Actor): void {
    const ahead = new THREE.Vector3(Math.sin(heading), -0.08, Math.cos(heading));
    this.widen(EYE_LENS);
    this.lens.position
      .set(0, EYE_HEIGHT * costume.scale, 0)
      .add(at)
      .addScaledVector(ahead, -0.25);
    this.lens.lookAt(this.controls.target.copy(this.lens.position).addScaledVector(ahead, 3));
  }

  /** Leaves it to the user, from where it is. */
  release(): void {
    if (this.lens.fov !== LENS) this.aim(this.controls.target.clone(), 12, 1);
    this.distance = this.range;
  }
}
