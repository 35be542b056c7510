using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Greenroom
{
    // Keeps an object out of sight and out of everyone's way. It stays active, or it would not hear that it was back.
    [Serializable]
    sealed class Concealment
    {
        public bool isHidden;

        // The parts that are off only because it is hidden.
        public List<Component> putAway = new List<Component>();

        // Only a change is acted on, so that the game may turn parts off for its own reasons.
        public void Show(GameObject body, bool shown)
        {
            if (shown != isHidden) return;
            isHidden = !shown;
            foreach (Component part in putAway)
            {
                if (part != null) Turn(part, true);
            }
            putAway.Clear();
            if (shown) return;
            foreach (Component part in body.GetComponentsInChildren<Component>(true))
            {
                if (!IsOn(part)) continue;
                Turn(part, false);
                putAway.Add(part);
            }
        }

        // A rigidbody is held still, or with no collider it would fall through the floor.
        static bool IsOn(Component part)
        {
            if (part is Renderer) return !((Renderer)part).forceRenderingOff;
            if (part is Collider) return ((Collider)part).enabled;
            if (part is Rigidbody) return !((Rigidbody)part).isKinematic;
            return (part is NavMeshAgent || part is NavMeshObstacle) && ((Behaviour)part).enabled;
        }

        static void Turn(Component part, bool on)
        {
            if (part is Renderer) ((Renderer)part).forceRenderingOff = !on;
            if (part is Collider) ((Collider)part).enabled = on;
            if (part is Rigidbody) ((Rigidbody)part).isKinematic = !on;
            if (part is Behaviour) ((Behaviour)part).enabled = on;
        }
    }
}
