// The names and types of as much of Unity as the components use, so that they can be compiled. Nothing here runs.
// clang-format off
#pragma warning disable 626, 824
using System;

namespace UnityEngine
{
    public class Object { public string name; }
    public class TextAsset : Object { public extern byte[] bytes { get; } }
    public class GameObject : Object { public extern T[] GetComponentsInChildren<T>(bool includeInactive); }
    public class Component : Object
    {
        public extern GameObject gameObject { get; }
        public extern Transform transform { get; }
        public extern T GetComponent<T>();
        public extern T GetComponentInParent<T>();
    }
    public class Transform : Component { public Vector3 position, eulerAngles; public Quaternion rotation; }
    public class Renderer : Component { public bool forceRenderingOff; }
    public class Collider : Component { public bool enabled; }
    public class Rigidbody : Component { public bool isKinematic; }
    public class Behaviour : Component { public bool enabled; public extern bool isActiveAndEnabled { get; } }
    public class MonoBehaviour : Behaviour { }

    public struct Vector3
    {
        public static readonly Vector3 up, forward;
        public float x, y, z;
        public extern Vector3(float x, float y, float z);
        public static extern Vector3 operator +(Vector3 a, Vector3 b);
        public static extern Vector3 operator -(Vector3 a, Vector3 b);
        public static extern Vector3 operator *(Vector3 a, float d);
    }
    public struct Quaternion
    {
        public static extern Quaternion Euler(float x, float y, float z);
        public static extern Quaternion LookRotation(Vector3 forward);
        public static extern Vector3 operator *(Quaternion rotation, Vector3 point);
    }

    public static class Application { public static extern string streamingAssetsPath { get; } }
    public static class Time { public static extern float deltaTime { get; } }
    public static class Debug
    {
        public static extern void Log(object message);
        public static extern void LogWarning(object message, Object context);
    }

    public class AddComponentMenu : Attribute { public extern AddComponentMenu(string menuName); }
    public class DefaultExecutionOrder : Attribute { public extern DefaultExecutionOrder(int order); }
    public class DisallowMultipleComponent : Attribute { }
    public class RequireComponent : Attribute { public extern RequireComponent(Type first, Type second); }
    public class TooltipAttribute : Attribute { public extern TooltipAttribute(string tooltip); }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T>(T argument);
    public class UnityEvent { public extern void Invoke(); }
    public class UnityEvent<T>
    {
        public extern void AddListener(UnityAction<T> call);
        public extern void RemoveListener(UnityAction<T> call);
        public extern void Invoke(T argument);
    }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }
    public class NavMeshObstacle : Behaviour { }
    public class NavMeshAgent : Behaviour
    {
        public float speed, stoppingDistance;
        public extern bool isOnNavMesh { get; }
        public extern bool pathPending { get; }
        public extern NavMeshPathStatus pathStatus { get; }
        public extern float remainingDistance { get; }
        public extern bool SetDestination(Vector3 target);
        public extern bool Warp(Vector3 newPosition);
        public extern void ResetPath();
    }
}
