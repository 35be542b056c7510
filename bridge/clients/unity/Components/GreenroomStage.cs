using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Greenroom
{
    /// <summary>Connected to a story while enabled. Its position is the scenario's origin.</summary>
    [AddComponentMenu("Greenroom/Greenroom Stage")]
    [DefaultExecutionOrder(-100)]
    public sealed class GreenroomStage : MonoBehaviour
    {
        static readonly List<GreenroomStage> Enabled = new List<GreenroomStage>();

        [Tooltip("If given, it is played in this process. It is what `greenroom pack` wrote, named to end in .bytes.")]
        public TextAsset pack;

        [Tooltip("If given, and there is no pack, it is played in this process. It is under StreamingAssets.")]
        public string scenario = "";
        public long seed = 1;

        [Tooltip("A translation's code, for a story that is played in this process.")]
        public string language = "";

        public string host = "127.0.0.1";
        public int port = 4733;
        public string token = "";

        [Tooltip("The cues that the game performs and reports on. The built-in stage does the rest.")]
        public string[] can = new string[0];

        [Tooltip("The story keeps to game time, so it slows and pauses with Time.timeScale.")]
        public bool lockstep = true;

        [Tooltip("Story seconds that a cue may overrun before it fails.")]
        public float patience = 10;

        [Tooltip("With any, this game acts only as these players, and is told only what they perceive.")]
        public string[] plays = new string[0];

        public bool watch;
        public bool takeover;

        public UnityEvent<Welcome> onWelcome = new UnityEvent<Welcome>();
        public UnityEvent<Thing> onThing = new UnityEvent<Thing>();
        public UnityEvent<Cue> onCue = new UnityEvent<Cue>();
        public UnityEvent<Cancel> onCancel = new UnityEvent<Cancel>();
        public UnityEvent<StagePose> onPose = new UnityEvent<StagePose>();
        public UnityEvent<Ruling> onRuling = new UnityEvent<Ruling>();
        public UnityEvent<Answer> onAnswer = new UnityEvent<Answer>();
        public UnityEvent<Changed> onChanged = new UnityEvent<Changed>();
        public UnityEvent<Relabelled> onRelabelled = new UnityEvent<Relabelled>();
        public UnityEvent<Inert> onInert = new UnityEvent<Inert>();
        public UnityEvent<Saved> onSaved = new UnityEvent<Saved>();
        public UnityEvent<JournalEntry> onJournal = new UnityEvent<JournalEntry>();
        public UnityEvent<double> onTicked = new UnityEvent<double>();
        public UnityEvent<Error> onError = new UnityEvent<Error>();
        public UnityEvent onDisconnected = new UnityEvent();

        /// <summary>The stage that was enabled last, or null. It is for scripts in other scenes.</summary>
        public static GreenroomStage Current => Enabled.Count == 0 ? null : Enabled[Enabled.Count - 1];

        /// <summary>For sending. It is null until the stage is first enabled, and a new one each time.</summary>
        public Client Client { get; private set; }

        /// <summary>For a button, whose event can only call a method that returns nothing.</summary>
        public void Attempt(string act) => Client?.Attempt(act);

        void OnEnable()
        {
            var hello = new Hello { Can = can, Lockstep = lockstep, Token = token, Watch = watch, Takeover = takeover };
            hello.Origin = transform.position.ToVec3();
            hello.Plays = plays;
            hello.Patience = patience;
            Enabled.Add(this);
            try
            {
                Client = new Client(Transport(), hello);
                Relay();
            }
            catch (DllNotFoundException)
            {
                Report(new Error { Message = "there is no greenroom_c library for this platform", Fatal = true });
            }
        }

        ITransport Transport()
        {
            if (pack != null) return InProcess.FromPack(pack.bytes, (ulong)seed, language);
            if (string.IsNullOrEmpty(scenario)) return new Tcp(host, port);
            string path = System.IO.Path.Combine(Application.streamingAssetsPath, scenario);
            return new InProcess(path, (ulong)seed, language);
        }

        void OnDisable()
        {
            Enabled.Remove(this);
            Client?.Bye();
            Client?.Dispose();
        }

        void Update()
        {
            if (Client == null) return;
            if (lockstep && !watch && Time.deltaTime > 0) Client.Tick(Time.deltaTime);
            Client.Poll();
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
            Client.OnChanged += onChanged.Invoke;
            Client.OnRelabelled += onRelabelled.Invoke;
            Client.OnInert += onInert.Invoke;
            Client.OnSaved += onSaved.Invoke;
            Client.OnJournal += onJournal.Invoke;
            Client.OnTicked += onTicked.Invoke;
            Client.OnError += Report;
            Client.OnDisconnected += onDisconnected.Invoke;
        }

        void Report(Error error)
        {
            Debug.LogWarning("Greenroom: " + error.Message, this);
            onError.Invoke(error);
        }
    }
}
