// The scenario's own glTF models.
import * as THREE from "three";
import { GLTFLoader, type GLTF } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Model } from "../inspections";
import { strike } from "./parts";

/** One thing's copy of a model. */
export class Puppet {
  readonly root = new THREE.Group();
  private mixer: THREE.AnimationMixer;
  private clip?: THREE.AnimationClip;

  constructor(
    private gltf: GLTF,
    { scale, turn }: Model,
  ) {
    const copy = clone(gltf.scene);
    const fitted = new THREE.Group().add(copy).rotateY(THREE.MathUtils.degToRad(turn));
    fitted.scale.setScalar(scale);
    this.root.add(fitted);
    this.mixer = new THREE.AnimationMixer(copy);
  }

  /** Shows the first of these clips that it has, each with how long it has been playing. */
  pose(wanted: [string, number][]): void {
    const named = (name: string): THREE.AnimationClip | undefined =>
      this.gltf.animations.find((it) => it.name.toLowerCase() === name.toLowerCase());
    const [name, seconds] = wanted.find(([it]) => named(it)) ?? ["", 0];
    const clip = named(name);
    if (clip !== this.clip) this.mixer.stopAllAction();
    if (clip) this.mixer.clipAction(clip).play();
    this.clip = clip;
    this.mixer.setTime(seconds);
  }
}

export class Models {
  /** Why a model could not be read, by its address. */
  private flaws = new Map<string, string>();
  private loaded = new Map<string, GLTF | undefined>();

  constructor(private onLoad: () => void) {}

  /** Fetches those that are new, and lets go of the rest. */
  keep(models: Model[]): void {
    const urls = new Set(models.flatMap((it) => it.url ?? []));
    for (const [url, gltf] of this.loaded) {
      if (!urls.has(url) && this.loaded.delete(url) && gltf) strike(gltf.scene);
    }
    for (const url of [...urls].filter((it) => !this.loaded.has(it))) {
      this.loaded.set(url, undefined);
      void new GLTFLoader()
        .loadAsync(url)
        .then(
          (gltf) => this.loaded.set(url, gltf),
          (error: unknown) => this.flaws.set(url, error instanceof Error ? error.message : "it cannot be read"),
        )
        .then(this.onLoad);
    }
  }

  flawsOf(models: Model[]): string[] {
    return models.flatMap(({ url, at }) =>
      this.flaws.has(url ?? "") ? `${at}: cannot show the model: ${this.flaws.get(url ?? "")}` : [],
    );
  }

  puppet(model: Model | undefined): Puppet | undefined {
    const gltf = this.loaded.get(model?.url ?? "");
    return gltf && model && new Puppet(gltf, model);
  }
}
