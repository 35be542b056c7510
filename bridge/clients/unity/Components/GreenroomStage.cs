using UnityEngine;
using UnityEngine.Events;

namespace Greenroom
{
    /// <summary>Connected to a story while enabled. Its position is the scenario's origin.</summary>
    [AddComponentMenu("Greenroom/Greenroom Stage")]
    [DefaultExecutionOrder(-100)]
    public sealed class GreenroomStage : MonoBehaviour
    {
        [Tooltip("If given, it is played in this process, with the greenroom_c library. It is under StreamingAssets.")]
        public string scenario = "";
        public long seed = 1;

        public string host = "127.0.0.1";
        public int port = 4733;
        public string token = "";

        [Tooltip("The cues that the game performs and reports on. The built-in stage does the rest.")]
        public string[] can = new string[0];

        [Tooltip("The story keeps to game time, so it slows and pauses with Time.timeScale.")]
        public bool lockstep = true;

        [Tooltip("Story seconds that a cue may overrun before it fails.")]
        public float patience = 10;

        public bool watch;
        public bool takeover;

        public UnityEvent<Welcome> onWelcome = new UnityEvent<Welcome>();
        public UnityEvent<Thing> onThing = new UnityEvent<Thing>();
        public UnityEvent<Cue> onCue = new UnityEvent<Cue>();
        public UnityEvent<Cancel> onCancel = new UnityEvent<Cancel>();
        public UnityEvent<StagePose> onPose = new UnityEvent<StagePose>();
        public UnityEvent<Ruling> onRuling = new UnityEvent<Ruling>();
        public UnityEvent<Answer> onAnswer = new UnityEvent<Answer>();
        public UnityEvent<Saved> onSaved = new UnityEvent<Saved>();
        public UnityEvent<JournalEntry> onJournal = new UnityEvent<JournalEntry>();
        public UnityEvent<double> onTicked = new UnityEvent<double>();
        public UnityEvent<Error> onError = new UnityEvent<Error>();
        public UnityEvent onDisconnected = new UnityEvent();

        /// <summary>For sending. It is null until the stage is first enabled, and a new one each time.</summary>
        public Client Client { get; private set; }

        /// <summary>For a button, whose event can only call a method that returns nothing.</summary>
        public void Attempt(string act) => Client?.Attempt(act);

        void OnEnable()
        {
            var hello = new Hello { Can = can, Lockstep = lockstep, Token = token, Watch = watch, Takeover = takeover };
            hello.Origin = transform.position.ToVec3();
            hello.Patience = patience;
            Client = new Client(Transport(), hello);
            Relay();
        }

        ITransport Transport()
        {
            if (string.IsNullOrEmpty(scenario)) return new Tcp(host, port);
            return new InProcess(System.IO.Path.Combine(Application.streamingAssetsPath, scenario), (ulong)seed);
        }

        void OnDisable()
        {
            Client?.Bye();
            Client?.Dispose();
        }

        void Update()
        {
            if (lockstep && !watch && Time.deltaTime > 0) Client?.Tick(Time.deltaTime);
            Client?.Poll();
        }

        void Relay()
        {
            Client.OnWelcome += onWelcome.Invoke;
            Client.OnThing += onThing.Invoke;
            Client.OnCue += onCue.Invoke;
            Client.OnCancel += onCancel.Invoke;
            Client.OnPose += onPose.Invoke;
            Client.OnRuling += onRuling.Invoke;
            Client.OnAnswer += onAnswer.Invoke;
            Client.OnSaved += onSaved.Invoke;
            Client.OnJournal += onJournal.Invoke;
            Client.OnTicked += onTicked.Invoke;
            Client.OnError += error => Debug.LogWarning("Greenroom: " + error.Message, this);
            Client.OnError += onError.Invoke;
            Client.OnDisconnected += onDisconnected.Invoke;
        }
    }
}
