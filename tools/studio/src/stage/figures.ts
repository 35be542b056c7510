// Draws any number of figures, in one call for each piece.
import * as THREE from "three";
import { PIECES, type Costume, type Piece } from "./costumes";
import type { Posture } from "./gestures";
import { PAINT, strike } from "./parts";

const SHADOW = new THREE.MeshBasicMaterial({ color: "#2a2438", opacity: 0.22, transparent: true, depthWrite: false });
const [HIP, SEAT, SHOULDER, NECK] = [0.54, 0.5, 0.4, 0.47];
const WHITE = new THREE.Color("#ffffff");

const [turn, stretch] = [new THREE.Euler(), new THREE.Vector3()];
const [local, hips, head, limb] = [new THREE.Matrix4(), new THREE.Matrix4(), new THREE.Matrix4(), new THREE.Matrix4()];

function joint(
  into: THREE.Matrix4,
  parent: THREE.Matrix4,
  x: number,
  y: number,
  z: number,
  angles: THREE.Euler,
): THREE.Matrix4 {
  return into.multiplyMatrices(parent, local.makeRotationFromEuler(angles).setPosition(x, y, z));
}

export class Figures {
  readonly root = new THREE.Group();
  private meshes = new Map<Piece, THREE.InstancedMesh>();

  begin(): void {
    this.meshes.forEach((it) => (it.count = 0));
  }

  end(): void {
    for (const { instanceMatrix, instanceColor } of this.meshes.values()) {
      instanceMatrix.needsUpdate = true;
      if (instanceColor) instanceColor.needsUpdate = true;
    }
  }

  private grow(piece: Piece, old?: THREE.InstancedMesh): THREE.InstancedMesh {
    const room = (old?.count ?? 8) * 4;
    const mesh = new THREE.InstancedMesh(PIECES[piece](), piece === "shadow" ? SHADOW : PAINT, room);
    mesh.setColorAt(0, WHITE);
    if (old) {
      mesh.instanceMatrix.array.set(old.instanceMatrix.array);
      mesh.instanceColor?.array.set(old.instanceColor?.array ?? []);
      strike(old);
    }
    this.root.add(Object.assign(mesh, { count: old?.count ?? 0, frustumCulled: false }));
    this.meshes.set(piece, mesh);
    return mesh;
  }

  put(piece: Piece, matrix: THREE.Matrix4, colour = WHITE): void {
    const known = this.meshes.get(piece);
    const mesh = known && known.count < known.instanceMatrix.count ? known : this.grow(piece, known);
    mesh.setMatrixAt(mesh.count, matrix);
    mesh.setColorAt(mesh.count++, colour);
  }

  /** `hands` is set to where the right and the left one are. */
  draw(feet: THREE.Matrix4, costume: Costume, posture: Posture, hands: THREE.Vector3[]): void {
    const { seated, lean, nod, shake, mouth } = posture;
    const height = HIP + (SEAT - HIP) * seated + posture.hop;
    joint(hips, feet, 0, height, 0, turn.set(lean, 0, 0));
    costume.onBody.forEach(([piece, colour]) => this.put(piece, hips, colour));
    joint(head, hips, 0, NECK, 0, turn.set(nod - 0.12, shake, 0));
    this.put("head", head, costume.skin);
    costume.onHead.forEach(([piece, colour]) => this.put(piece, head, colour));
    this.put(
      "mouth",
      joint(limb, head, 0, 0.125, 0.238, turn.set(0.4, 0, 0)).scale(stretch.set(1, 0.45 + mouth * 0.75, 1)),
    );
    hands.forEach((hand, index) => {
      const [side, swing, out] = index ? [1, posture.left, posture.leftOut] : [-1, posture.right, posture.rightOut];
      joint(limb, hips, side * 0.22, SHOULDER, 0, turn.set(-swing, 0, side * out));
      this.put("arm", limb, costume.top);
      this.put("hand", limb, costume.skin);
      hand.set(0, -0.4, 0).applyMatrix4(limb);
      joint(limb, feet, side * 0.1, height, 0, turn.set(side * posture.stride - seated * 1.15, 0, 0));
      this.put("leg", limb, costume.legs);
    });
  }
}
