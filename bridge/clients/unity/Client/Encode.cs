using System.Collections.Generic;

namespace Greenroom
{
    // Builds the messages to Greenroom. Messages.cs has the rest of this class.
    static partial class Encode
    {
        public static Json Message(string type) => Json.NewObject().Add("type", type);

        // A null field is left out. So is empty text, which is what Unity's inspector gives for none.
        public static Json With(this Json message, string key, Json value)
        {
            bool absent = value == null || value.Kind == JsonKind.Null || value.Text == "";
            return absent ? message : message.Add(key, value);
        }

        public static Json Of(bool? flag) => flag == null ? Json.Null : (Json)flag.Value;
        public static Json Of(double? number) => number == null ? Json.Null : (Json)number.Value;
        public static Json Of(ulong? whole) => whole == null ? Json.Null : Json.FromWhole(whole.Value);

        public static Json Of(Vec3? point)
        {
            if (point == null) return Json.Null;
            return Json.NewList().Add(point.Value.X).Add(point.Value.Y).Add(point.Value.Z);
        }

        public static Json Of(IEnumerable<string> names)
        {
            if (names == null) return Json.Null;
            Json list = Json.NewList();
            foreach (string name in names) list.Add(name);
            return list;
        }
    }
}
