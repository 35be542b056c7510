using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Greenroom
{
    /// <summary>Greenroom inside this process, in place of a server. It needs the greenroom_c library.</summary>
    public sealed class InProcess : ITransport
    {
        // A game asks for this itself, since one that names a static library and lacks it does not link.
#if GREENROOM_STATIC && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "greenroom_c";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        readonly string scenario;
        readonly ulong seed;
        readonly string language;
        readonly Dictionary<string, byte[]> files;
        IntPtr story;

        /// <summary>With files, by path, the scenario is the one of them that is named. The disk is not read.</summary>
        public InProcess(string scenario, ulong seed = 1, string language = "",
                         IDictionary<string, byte[]> files = null)
        {
            if (scenario == null) throw new ArgumentNullException(nameof(scenario));
            this.scenario = scenario;
            this.seed = seed;
            this.language = language ?? "";
            this.files = new Dictionary<string, byte[]>(files ?? new Dictionary<string, byte[]>());
            // If the library is missing this throws, as no later call may.
            greenroom_free(IntPtr.Zero);
        }

        /// <summary>Plays the bytes that `greenroom pack` wrote.</summary>
        public static InProcess FromPack(byte[] pack, ulong seed = 1, string language = "")
        {
            if (pack == null) throw new ArgumentNullException(nameof(pack));
            const string Name = "story.pack";
            return new InProcess(Name, seed, language, new Dictionary<string, byte[]> { { Name, pack } });
        }

        ~InProcess()
        {
            Close();
        }

        public TransportState State =>
            Kept(greenroom_is_open(story)) != 0 ? TransportState.Open : TransportState.Closed;

        /// <summary>Each opening is a new episode.</summary>
        public void Open()
        {
            Close();
            story = greenroom_new(Utf8(scenario), seed, Utf8(language));
            foreach (var file in files)
                Kept(greenroom_add_file(story, Utf8(file.Key), file.Value, (UIntPtr)file.Value.Length));
        }

        public void Close()
        {
            if (story != IntPtr.Zero) greenroom_free(story);
            story = IntPtr.Zero;
        }

        public int Read(byte[] into) => (int)Kept(greenroom_read(story, into, (UIntPtr)into.Length));

        public int Write(byte[] bytes, int offset, int count)
        {
            var part = new ArraySegment<byte>(bytes, offset, count);
            return part.Count == 0 ? 0 : (int)Kept(greenroom_write(story, ref bytes[offset], (UIntPtr)count));
        }

        // Holds off the finalizer until the call that gave this result is over.
        T Kept<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }

        static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        // clang-format off
        [DllImport(Library, CallingConvention = Cdecl)] static extern IntPtr greenroom_new(byte[] scenario, ulong seed, byte[] language);
        [DllImport(Library, CallingConvention = Cdecl)] static extern byte greenroom_add_file(IntPtr story, byte[] path, byte[] content, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)] static extern UIntPtr greenroom_write(IntPtr story, ref byte messages, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)] static extern UIntPtr greenroom_read(IntPtr story, [Out] byte[] into, UIntPtr room);
        [DllImport(Library, CallingConvention = Cdecl)] static extern byte greenroom_is_open(IntPtr story);
        [DllImport(Library, CallingConvention = Cdecl)] static extern void greenroom_free(IntPtr story);
        // clang-format on
    }
}
