// An AND/OR graph or a behaviour tree, from its root down. Each state has a sign and a word as well as a colour.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Node } from "../inspections";
import { figure } from "../words";

const STATES: Record<Node["state"], [string, string]> = {
  current: ["▶", "now"],
  done: ["✓", "done"],
  past: ["–", "past"],
  open: ["○", ""],
  later: ["○", "later"],
  futile: ["✕", "futile"],
  barred: ["⊘", "barred"],
  idle: ["·", ""],
};

const KINDS: Record<string, string> = { all: "AND", any: "OR", do: "", call: "plan" };

interface Branch {
  node: Node;
  children: Branch[];
}

function nested(nodes: Node[]): Branch[] {
  const lists: Branch[][] = [[]];
  for (const node of nodes) {
    const branch = { node, children: [] };
    lists[node.depth]?.push(branch);
    lists[node.depth + 1] = branch.children;
  }
  return lists[0] ?? [];
}

const isTelling = ({ node, children }: Branch): boolean =>
  ["current", "futile"].includes(node.state) || children.some(isTelling);

function Twig({ branch }: { branch: Branch }): JSX.Element {
  const { node, children } = branch;
  const [isToggled, setToggled] = useState<boolean>();
  const [[sign, word], kind] = [STATES[node.state], KINDS[node.kind] ?? node.kind];
  const isOpen = isToggled ?? (children.length > 0 && (node.depth === 0 || isTelling(branch)));
  return (
    <li data-state={node.state}>
      <button aria-expanded={isOpen} onClick={() => setToggled(!isOpen)}>
        <span class="sign" aria-hidden="true">
          {sign}
        </span>
        <span class="label">
          {kind && <b>{kind}</b>} {node.label.replace(/^(all|any|call|wait|repeat)( |$)/, "")}
          {!isOpen && children.length > 0 && <small> +{children.length}</small>}
          {node.why && <small class="why">{node.why}</small>}
        </span>
        <small class="state">{word}</small>
        {typeof node.cost === "number" && (
          <span class="cost" title="Cost">
            {figure(node.cost)}
          </span>
        )}
      </button>
      {isToggled && (
        <small class="source">
          {node.at}
          {node.formula && `, cost="${node.formula}"`}
        </small>
      )}
      {isOpen && <Twigs branches={children} others={node.others} />}
    </li>
  );
}

function Twigs({ branches, others }: { branches: Branch[]; others?: number }): JSX.Element {
  return (
    <ul class="tree">
      {branches.map((it, index) => (
        <Twig key={`${index} ${it.node.label}`} branch={it} />
      ))}
      {!!others && <li class="quiet">and {others} more</li>}
    </ul>
  );
}

export const Tree = ({ nodes }: { nodes: Node[] }): JSX.Element => <Twigs branches={nested(nodes)} />;
