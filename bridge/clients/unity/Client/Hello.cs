using System;

namespace Greenroom
{
    /// <summary>What a client says of itself each time that it connects.</summary>
    public sealed class Hello
    {
        public string Engine = "Unity";
        public string[] Can = Array.Empty<string>();
        public bool Lockstep;
        public string Axes = "unity";
        public Vec3 Origin;
        public double? Patience;
        public string Token;
        public bool Watch, Takeover;

        /// <summary>With any, the client acts only as these players, and is told only what they perceive.</summary>
        public string[] Plays = Array.Empty<string>();

        internal Json ToJson()
        {
            string clock = Lockstep ? "lockstep" : "free";
            return Encode.Hello(Encode.Version, Engine, Can, clock, Axes, Origin, Patience, Token, watch: Watch,
                                takeover: Takeover, plays: Plays);
        }
    }
}
