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

        readonly Connection connection;
        readonly Things things = new Things();
        ulong lastId;

        public Client(ITransport transport, Hello hello = null, Options options = null)
        {
            if (transport == null) throw new ArgumentNullException(nameof(transport));
            connection = new Connection(transport, (hello ?? new Hello()).ToJson(), options ?? new Options());
            connection.OnMessage = Dispatch;
            connection.OnError = error => OnError?.Invoke(error);
            connection.OnLost = () => OnDisconnected?.Invoke();
        }

        public Status Status => connection.Status;

        /// <summary>Call once a frame. It connects, raises the events, and sends the queue in one write.</summary>
        public void Poll() => connection.Poll();

        /// <summary>Writes what it can of the queue, and closes at once and for good.</summary>
        public void Dispose() => connection.Close();

        /// <summary>A thing as the messages so far leave it, but for its moods; or null.</summary>
        public Thing Find(string name) => things.Find(name);

        /// <summary>Asks for the acts that the player could start now.</summary>
        public ulong AskActs(string about = null) => Ask(null, about);

        /// <summary>Says where a character or a loose prop really is. Give a point, a place or both.</summary>
        public ulong Pose(string who, Vec3? at, Vec3? facing = null, string place = null)
        {
            ulong id = Send(Encode.Pose(who, at, facing, place));

            // Greenroom does not send an engine's own poses back.
            if (string.IsNullOrEmpty(place)) place = Find(who)?.Place;
            if (id != 0) things.Note(new StagePose { Who = who, Place = place, At = at, Facing = facing });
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

        ulong Send(Json message) => connection.Send(message.Add("id", Json.FromWhole(lastId + 1))) ? ++lastId : 0;

        void Tell<T>(Action<T> handlers, T message)
        {
            things.Note(message);
            handlers?.Invoke(message);
        }
    }
}
