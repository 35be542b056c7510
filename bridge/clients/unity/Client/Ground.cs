using System;

namespace Greenroom
{
    // Measures along the ground, in the axes that a client has asked for.
    sealed class Ground
    {
        // How far above or below someone a point may be, and still be on their storey.
        const double StoreyMetres = 2;

        readonly bool isYUp;
        readonly double storey;

        public Ground(string axes)
        {
            isYUp = axes == "unity" || axes == "godot" || axes == "three";
            storey = StoreyMetres * (axes == "unreal" ? 100 : 1);
        }

        public double Distance(Vec3 a, Vec3 b)
        {
            double across = a.X - b.X, along = Along(a) - Along(b);
            return Math.Sqrt(across * across + along * along);
        }

        public bool IsNear(Vec3 a, Vec3 b, double reach) => Distance(a, b) <= reach && IsLevel(a, b);

        public bool IsInside(Place place, Vec3 point)
        {
            return place != null && IsLevel(place.At, point) &&
                   Math.Abs(point.X - place.At.X) <= Math.Abs(place.Size.X) / 2 &&
                   Math.Abs(Along(point) - Along(place.At)) <= Math.Abs(Along(place.Size)) / 2;
        }

        bool IsLevel(Vec3 a, Vec3 b) => Math.Abs(isYUp ? a.Y - b.Y : a.Z - b.Z) <= storey;
        double Along(Vec3 point) => isYUp ? point.Z : point.Y;
    }
}
