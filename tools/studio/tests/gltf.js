// The smallest model that shows: a magenta square, two metres a side, which shrinks to nothing in its clip "Walk".
const numbers = [-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 0, 0, 1, 2, 0, -1, 2, 0, 0, 1, 0, 0, 0, 0, 0, 0];

export const buffer = Buffer.from(new Float32Array(numbers).buffer);

export const model = (uri) =>
  JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "square", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ doubleSided: true, pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1] } }],
    animations: [
      {
        name: "Walk",
        samplers: [{ input: 1, output: 2 }],
        channels: [{ sampler: 0, target: { node: 0, path: "scale" } }],
      },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-1, 0, 0], max: [1, 2, 0] },
      { bufferView: 0, byteOffset: 72, componentType: 5126, count: 2, type: "SCALAR", min: [0], max: [1] },
      { bufferView: 0, byteOffset: 80, componentType: 5126, count: 2, type: "VEC3" },
    ],
    bufferViews: [{ buffer: 0, byteLength: buffer.length }],
    buffers: [{ uri, byteLength: buffer.length }],
  });

export function binary() {
  const json = Buffer.from(model().padEnd(Math.ceil(model().length / 4) * 4));
  const words = (...all) => Buffer.from(new Uint32Array(all).buffer);
  const chunks = [words(json.length), Buffer.from("JSON"), json, words(buffer.length), Buffer.from("BIN\0"), buffer];
  return Buffer.concat([Buffer.from("glTF"), words(2, 28 + json.length + buffer.length), ...chunks]);
}
