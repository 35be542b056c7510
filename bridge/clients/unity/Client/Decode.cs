using System;
using System.Linq;

namespace Greenroom
{
    // From JSON to the classes of Messages.cs, which has the rest of this class. It uses no reflection, which code
    // stripping would break.
    static partial class Decode
    {
        public static T[] Each<T>(Json json, Func<Json, T> decode) => json.Items.Select(decode).ToArray();

        public static Vec3 Point(Json json)
        {
            if (json.Items.Count != 3) return new Vec3();
            return new Vec3(json.Items[0].Number, json.Items[1].Number, json.Items[2].Number);
        }
    }
}
