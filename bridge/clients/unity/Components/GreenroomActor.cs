using UnityEngine;
using UnityEngine.Events;

namespace Greenroom
{
    /// <summary>While enabled, casts its game object as one thing in the story.</summary>
    [AddComponentMenu("Greenroom/Greenroom Actor")]
    [DisallowMultipleComponent]
    public sealed class GreenroomActor : MonoBehaviour
    {
        [Tooltip("If none is given, the stage that this is a child of, or else any that is enabled.")]
        public GreenroomStage stage;

        [Tooltip("The thing's name in the scenario. If none is given, the game object's name.")]
        public string who = "";

        [Tooltip("The cues that this object performs and reports on, besides the stage's.")]
        public string[] can = new string[0];

        [Tooltip("Turn this off for an object that the game moves.")]
        public bool followPoses = true;

        [Tooltip("How far the object's pivot is above the floor.")]
        public float lift;

        public UnityEvent<Thing> onReset = new UnityEvent<Thing>();
        public UnityEvent<Cue> onCue = new UnityEvent<Cue>();
        public UnityEvent<Cancel> onCancel = new UnityEvent<Cancel>();
        public UnityEvent<StagePose> onPose = new UnityEvent<StagePose>();
        public UnityEvent<Relabelled> onRelabelled = new UnityEvent<Relabelled>();
        public UnityEvent<Inert> onInert = new UnityEvent<Inert>();

        // A script reload keeps this, so that what was turned off is turned on again.
        Concealment concealment = new Concealment();

        // It does not keep this, which is made again and joins the stage's new client.
        StageActor part;

        /// <summary>How fast the poses are moving it, for an Animator.</summary>
        public float Speed => (float)Part.Speed;

        internal StageActor Part => part ?? (part = NewPart());
        internal Vec3 Feet => (transform.position - Vector3.up * lift).ToVec3();
        internal Vec3 Facing => (Quaternion.Euler(0, transform.eulerAngles.y, 0) * Vector3.forward).ToVec3();

        /// <summary>Tells the story where the object really is.</summary>
        public void SendPose()
        {
            if (stage != null) stage.Client?.Pose(who, Feet, Facing);
        }

        internal void Put(Vec3 feet) => transform.position = feet.ToVector3() + Vector3.up * lift;
        internal void Face(Vec3 facing) => transform.rotation = Quaternion.LookRotation(facing.ToVector3());

        void Start() => FillBlanks();
        void Update() => Act(Time.deltaTime);
        void OnDisable() => part?.Leave();

        // An object that was made in this frame has had no Update, and is about to be drawn.
        void LateUpdate()
        {
            if (Part.Client == null) Act(0);
        }

        // It joins here and not in OnEnable, so that other scripts have set its fields and added their listeners.
        void Act(float dt)
        {
            FillBlanks();
            if (stage == null || stage.Client == null) return;
            Part.Can = can;
            if (Part.Client != stage.Client || Part.Who != who) Part.Join(stage.Client, who);
            if (!Part.Step(dt)) return;
            if (Part.Shown && followPoses && !Part.Walks)
            {
                Put(Part.At);
                Face(Part.Facing);
            }
            concealment.Show(gameObject, Part.Shown);
        }

        void FillBlanks()
        {
            if (string.IsNullOrEmpty(who)) who = name;
            if (stage == null) stage = GetComponentInParent<GreenroomStage>();
            if (stage == null) stage = GreenroomStage.Current;
        }

        StageActor NewPart()
        {
            var made = new StageActor();
            made.OnReset += HearReset;
            made.OnCue += cue => onCue.Invoke(cue);
            made.OnCancel += cancel => onCancel.Invoke(cancel);
            made.OnPose += pose => onPose.Invoke(pose);
            made.OnRelabelled += change => onRelabelled.Invoke(change);
            made.OnInert += change => onInert.Invoke(change);
            return made;
        }

        void HearReset(Thing thing)
        {
            if (thing != null)
                onReset.Invoke(thing);
            else if (!Part.WasInStory)
                Debug.LogWarning("Greenroom: the story has no " + who, this);
        }
    }
}
