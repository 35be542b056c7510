using UnityEngine;
using UnityEngine.AI;

namespace Greenroom
{
    /// <summary>While enabled, performs an actor's walk cues with a NavMeshAgent.</summary>
    [AddComponentMenu("Greenroom/Greenroom Walker")]
    [RequireComponent(typeof(GreenroomActor), typeof(NavMeshAgent))]
    [DisallowMultipleComponent]
    public sealed class GreenroomWalker : MonoBehaviour, ILegs
    {
        // Agents steer round each other, and may never stand on the very point.
        const float NearEnough = 0.2f;

        [Tooltip("How near the goal counts as arriving, when the nav mesh stops short of it, as it does at a table.")]
        public float reach = 1;

        GreenroomActor actor;
        NavMeshAgent agent;

        Vec3 ILegs.At => actor.Feet;
        Vec3 ILegs.Facing => actor.Facing;
        double ILegs.Reach => reach + agent.stoppingDistance;

        Stride ILegs.Stride
        {
            get {
                if (!IsOnMesh) return new Stride { HasStopped = true, IsPartial = true };
                var stride = new Stride { IsPlanning = agent.pathPending };
                stride.IsPartial = agent.pathStatus != NavMeshPathStatus.PathComplete;
                stride.HasStopped = agent.remainingDistance <= agent.stoppingDistance + NearEnough;
                return stride;
            }
        }

        bool IsOnMesh => agent != null && agent.isActiveAndEnabled && agent.isOnNavMesh;

        void ILegs.Put(Vec3 at)
        {
            actor.Put(at);
            if (agent.isActiveAndEnabled) agent.Warp(at.ToVector3());
        }

        void ILegs.Face(Vec3 facing) => actor.Face(facing);

        bool ILegs.Go(Vec3 goal, double speed)
        {
            // The nav mesh may have been loaded since the agent was put here.
            if (!IsOnMesh && agent.isActiveAndEnabled) agent.Warp(actor.Feet.ToVector3());
            agent.speed = (float)speed;
            return IsOnMesh && agent.SetDestination(goal.ToVector3());
        }

        void ILegs.Stop()
        {
            if (IsOnMesh) agent.ResetPath();
        }

        void OnEnable()
        {
            actor = GetComponent<GreenroomActor>();
            agent = GetComponent<NavMeshAgent>();
            actor.Part.Legs = this;
        }

        void OnDisable() => actor.Part.Legs = null;
    }
}
