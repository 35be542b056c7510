using System;

namespace Greenroom
{
    /// <summary>
    /// A client of Greenroom's stage protocol. Use it from one thread. Each method that sends queues a message, and
    /// returns the id that its reply or error will have. It returns zero, and queues nothing, if not connected, if a
    /// number is not finite, or if the queue is full. <c>OnError</c> has the client's own errors too, and after a fatal
    /// one the client is closed. Messages.cs has the event for each message in, and most of the methods.
    /// </summary>
    public sealed partial class Client : IDisposable
    {
        /// <summary>A connection that had been welcomed has ended.</summary>
        public event Action OnDisconnected;

        /// <summary>The story as it now stands.</summary>
        public readonly StoryState State = new StoryState();

        internal readonly Roll Roll;
        internal readonly Ground Ground;

        // It is told only what its players perceive.
        internal readonly bool IsPlayer;

        readonly Connection connection;
        readonly bool isWatcher;
        ulong lastId;

        public Client(ITransport transport, Hello hello = null, Options options = null)
        {
            if (transport == null) throw new ArgumentNullException(nameof(transport));
            hello = hello ?? new Hello();
            Roll = new Roll(this, hello.Can);
            Ground = new Ground(hello.Axes);
            isWatcher = hello.Watch;
            IsPlayer = hello.Plays?.Length > 0;
            connection = new Connection(transport, hello.ToJson(), options ?? new Options());
            connection.OnMessage = Dispatch;
            connection.OnError = error => Tell(OnError, error);
            connection.OnLost = Lose;
        }

        public Status Status => connection.Status;

        /// <summary>Whether it is connected as the engine that performs, and not to watch or as a further
        /// player.</summary>
        public bool Performs => !isWatcher && !IsPlayer && Status == Status.Connected;

        /// <summary>Call once a frame. It connects, raises the events, and sends the queue in one write.</summary>
        public void Poll() => connection.Poll();

        /// <summary>Writes what it can of the queue, and closes at once and for good.</summary>
        public void Dispose() => connection.Close();

        /// <summary>A thing as the messages so far leave it, or null.</summary>
        public Thing Find(string name) => State.Find(name);

        /// <summary>Asks for the acts that a player could start now: the first, unless one is named.</summary>
        public ulong AskActs(string about = null, string who = null) => Ask(about: about, who: who);

        /// <summary>Says where a character or a loose prop really is. Give a point, a place or both.</summary>
        public ulong Pose(string who, Vec3? at, Vec3? facing = null, string place = null)
        {
            ulong id = Send(Encode.Pose(who, at, facing, place));
            if (id != 0) State.NoteOwnPose(who, at, facing, place);
            return id;
        }

        /// <summary>Polling then brings the server's last messages, until the status is Closed.</summary>
        public ulong Bye(bool stop = false)
        {
            ulong id = Send(Encode.Bye(stop));
            if (id == 0) connection.Close();
            connection.Leave();
            return id;
        }

        ulong Send(Json message)
        {
            if (!connection.Send(message.Add("id", Json.FromWhole(lastId + 1)))) return 0;
            State.Overhear(message);
            return ++lastId;
        }

        void Tell<T>(Action<T> handlers, T message)
        {
            State.Hear(message);
            try
            {
                Roll.Hear(message);
            }
            finally
            {
                handlers?.Invoke(message);
            }
        }

        void Lose()
        {
            State.Disconnect();
            OnDisconnected?.Invoke();
        }
    }
}
