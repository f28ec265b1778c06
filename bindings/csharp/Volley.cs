// Volley for C# and Unity: one file over the C ABI. It needs the shared library (libvolley.so,
// volley.dll or libvolley.dylib) and no unsafe code. A successful call allocates nothing.
//
// Fields and enumeration values have the names that they have in C, C++ and Python.
// MIT licence; see LICENSE.
using System;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Volley
{
    public enum Status : byte { miss = 0, hit = 1, overlap = 2, invalid = 3 }

    public enum Arc : byte { low = 0, high = 1 }

    public enum Integrator : ulong
    {
        exact = 0,
        physx = 1,   // also Jolt and Unity 3D
        godot = 2,
        box2d_2 = 3, // also Unity 2D
        box2d_3 = 4,
        bullet_physics = 5,
    }

    // Not "Motion", which would clash with UnityEngine.Motion.
    public enum BatMotion : ulong { linear = 0, rigid = 1 }

    public enum Sense : ulong { any = 0, against = 1, along = 2 }

    public enum Isa : uint { automatic = 0, portable = 1, sse2 = 2, avx2 = 3, avx512 = 4, neon = 5 }

    public enum ErrorCode
    {
        none = 0,
        missing_input = 1,
        length_mismatch = 2,
        bad_option = 3,
        shared_bytes = 4,
        bad_column = 5,
        bad_struct = 6,
        out_of_memory = 7,
    }

    /// <summary>The type of an array's elements. Statuses and arcs are u8.</summary>
    public enum Element : uint { f32 = 3, f64 = 4, i32 = 5, u32 = 6, u8 = 7 }

    /// <summary>
    /// Where a field's rows are: an array that does not move, or for an input one value for all
    /// rows. The default leaves the field out.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Column
    {
        internal const ulong Size = 32;
        const uint Unset = 0, Value = 2;

        long source; // an address, or the bits of a double
        long stride;
        ulong length;
        uint kind;
        readonly uint reserved;

        /// <summary>Elements that are <c>stride</c> bytes apart.</summary>
        public Column(Element element, IntPtr first, long stride, int length)
        {
            if (length < 0) throw new ArgumentOutOfRangeException("length");
            source = first.ToInt64();
            this.stride = stride;
            this.length = (ulong)length;
            kind = (uint)element;
            reserved = 0;
        }

        public static implicit operator Column(double value)
        {
            return new Column { source = BitConverter.DoubleToInt64Bits(value), kind = Value };
        }

        // Not a conversion: 0 is also an Arc to C#, so `delay = 0` would be ambiguous.
        public static Column Of(Arc arc) { return (double)arc; }

        /// <summary>A mask held in an int, such as Unity's LayerMask: -1 is all 32 bits.</summary>
        public static Column Bits(int mask) { return unchecked((uint)mask); }

        /// <summary>The first rows of an array that has room for more.</summary>
        public Column First(int count)
        {
            if (kind == Unset || kind == Value) return this;
            if (count < 0 || (ulong)count > length) throw new ArgumentOutOfRangeException("count");
            Column shorter = this;
            shorter.length = (ulong)count;
            return shorter;
        }
    }

    /// <summary>Two or three columns. With two, z reads as 0 and is never written.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct VectorColumn
    {
        internal const ulong Size = 3 * Column.Size;

        public Column x, y, z;

        public VectorColumn(Column x, Column y, Column z = default(Column))
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        /// <summary>3D vectors of adjacent components, <c>stride</c> bytes apart.</summary>
        public static VectorColumn Xyz(Element element, IntPtr firstX, long stride, int length)
        {
            int width = element == Element.f64 ? sizeof(double) : sizeof(float);
            return new VectorColumn(new Column(element, firstX, stride, length),
                                    new Column(element, firstX + width, stride, length),
                                    new Column(element, firstX + 2 * width, stride, length));
        }

        /// <summary>The same in 2D.</summary>
        public static VectorColumn Xy(Element element, IntPtr firstX, long stride, int length)
        {
            VectorColumn xyz = Xyz(element, firstX, stride, length);
            return new VectorColumn(xyz.x, xyz.y);
        }

        /// <summary>The first rows of an array that has room for more.</summary>
        public VectorColumn First(int count)
        {
            return new VectorColumn(x.First(count), y.First(count), z.First(count));
        }
    }

    /// <summary>
    /// Holds a managed array still, so that columns can point into it. It uses reflection: make
    /// it and its columns once, not every frame. The columns are void after Dispose.
    /// </summary>
    public sealed class Pinned<T> : IDisposable where T : struct
    {
        const BindingFlags Members =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        readonly int stride;
        GCHandle handle;

        public Pinned(T[] array)
        {
            if (array == null) throw new ArgumentNullException("array");
            RequireBlittable(typeof(T), typeof(T).Name);
            stride = Marshal.SizeOf(Stored(typeof(T)));
            Array = array;
            handle = GCHandle.Alloc(array, GCHandleType.Pinned);
        }

        public Pinned(int length) : this(new T[length]) { }

        public T[] Array { get; }

        public void Dispose()
        {
            if (handle.IsAllocated) handle.Free();
        }

        /// <summary>The elements, or a field of each, such as "speed" or "gun.speed".</summary>
        public Column Column(string field = null)
        {
            IntPtr first;
            Type type = Locate(field, out first);
            return new Column(ElementOf(type, field), first, stride, Array.Length);
        }

        /// <summary>The same for structs with fields x, y and maybe z, or X, Y and Z.</summary>
        public VectorColumn Vectors(string field = null)
        {
            IntPtr first;
            Type type = Locate(field, out first);
            string axes = type.GetField("X", Members) != null ? "XYZ" : "xyz";
            string prefix = field == null ? "" : field + ".";
            bool hasZ = type.GetField(axes.Substring(2), Members) != null;
            return new VectorColumn(Column(prefix + axes[0]), Column(prefix + axes[1]),
                                    hasZ ? Column(prefix + axes[2]) : default(Column));
        }

        Type Locate(string path, out IntPtr first)
        {
            if (!handle.IsAllocated) throw new ObjectDisposedException(GetType().Name);
            first = handle.AddrOfPinnedObject();
            Type type = typeof(T);
            if (path == null) return type;
            foreach (string name in path.Split('.'))
            {
                FieldInfo field = type.GetField(name, Members);
                if (field == null) throw new ArgumentException($"{type.Name} has no field {name}");
                first += Marshal.OffsetOf(type, name).ToInt32();
                type = field.FieldType;
            }
            return type;
        }

        static Type Stored(Type type) { return type.IsEnum ? Enum.GetUnderlyingType(type) : type; }

        static Element ElementOf(Type type, string field)
        {
            Type stored = Stored(type);
            if (stored == typeof(float)) return Element.f32;
            if (stored == typeof(double)) return Element.f64;
            if (stored == typeof(int)) return Element.i32;
            if (stored == typeof(uint)) return Element.u32;
            if (stored == typeof(byte)) return Element.u8;
            throw new ArgumentException(
                $"{field ?? "each element"} is a {type.Name}, not float, double, int, uint or byte");
        }

        // Marshal's offsets are those of the managed array only if the type is blittable.
        static void RequireBlittable(Type type, string path)
        {
            type = Stored(type);
            if (type.IsPointer || (type.IsPrimitive && type != typeof(bool) && type != typeof(char)))
                return;
            if (type.IsPrimitive || !type.IsValueType || type.IsAutoLayout)
                throw new ArgumentException($"{path} is a {type.Name}, which is not blittable");
            foreach (FieldInfo field in type.GetFields(Members))
                RequireBlittable(field.FieldType, path + "." + field.Name);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Options
    {
        public const ulong Size = 40;

        public ulong size;
        public int threads; // 0 or 1: the calling thread; -1: all. Small batches stay serial.
        public Isa isa;
        ulong first_row;
        ulong end_row;
        ulong has_rows;

        /// <summary>These options for rows <c>first</c> up to <c>end</c>: one job's share.</summary>
        public Options WithRows(int first, int end)
        {
            if (first < 0 || end < first) throw new ArgumentOutOfRangeException("first");
            Options ranged = this;
            ranged.first_row = (ulong)first;
            ranged.end_row = (ulong)end;
            ranged.has_rows = 1;
            return ranged;
        }
    }

    /// <summary>Why a call failed. The two C strings follow <c>code</c>.</summary>
    [StructLayout(LayoutKind.Sequential, Size = (int)Size)]
    public struct Error
    {
        public const ulong Size = 256;
        internal const int FieldOffset = 12, MessageOffset = 56;

        public ulong size;
        public ErrorCode code;
        readonly int start_of_field; // or a copy might skip these bytes as padding

        public string Field { get { return TextAt(FieldOffset); } }
        public string Message { get { return TextAt(MessageOffset); } }

        string TextAt(int offset)
        {
            GCHandle copy = GCHandle.Alloc(this, GCHandleType.Pinned);
            try { return Marshal.PtrToStringAnsi(copy.AddrOfPinnedObject() + offset); }
            finally { copy.Free(); }
        }
    }

    /// <summary>A bad call, which wrote nothing. A bad row only has the status invalid.</summary>
    public sealed class VolleyException : Exception
    {
        internal VolleyException(Error error) : base(error.Message)
        {
            Code = error.code;
            Field = error.Field;
        }

        public ErrorCode Code { get; }
        public string Field { get; }
    }

    // A value in brackets is a default; an input without one is required. Every output is optional.
    // Arrays hold float for an F32 call and double for an F64 call, unless a comment names a type.
    // Kernels and TargetSet set each `size` themselves.

    [StructLayout(LayoutKind.Sequential)]
    public struct InterceptInputs
    {
        public const ulong Size = 8 + 4 * VectorColumn.Size + 6 * Column.Size;

        public ulong size;
        public VectorColumn shooter_position;
        public VectorColumn shooter_velocity; // [0]
        public VectorColumn target_position;
        public VectorColumn target_velocity; // [0]
        public Column speed; // of the shot; infinity is a beam
        public Column inherit; // [1] share of the shooter's velocity that the shot takes
        public Column delay; // [0] before the shot leaves
        public Column barrel; // [0] how far ahead of the shooter the shot starts
        public Column max_time; // [infinity] of flight
        public Column target_index; // [none] int: the target of each row, or -1
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct InterceptOutputs
    {
        public const ulong Size = 8 + 3 * VectorColumn.Size + 2 * Column.Size;

        public ulong size;
        public Column status; // Status
        public Column time; // of flight
        public VectorColumn direction; // unit
        public VectorColumn impact; // where the target is when hit
        public VectorColumn aim_point; // where to draw the lead reticle
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BallisticInputs
    {
        public const ulong Size = 24 + 6 * VectorColumn.Size + 9 * Column.Size;

        public ulong size;
        public VectorColumn shooter_position;
        public VectorColumn shooter_velocity; // [0]
        public VectorColumn target_position;
        public VectorColumn target_velocity; // [0]
        public Column speed; // of the shot; infinity is a beam
        public Column inherit; // [1] share of the shooter's velocity that the shot takes
        public Column delay; // [0] before the shot leaves
        public Column barrel; // [0] how far ahead of the shooter the shot starts
        public Column max_time; // [infinity] of flight
        public Column target_index; // [none] int: the target of each row, or -1
        public VectorColumn gravity;
        public Column drag; // [0] linear, per second
        public Integrator integrator; // [exact]
        public double step; // [none] the engine's fixed time step, for a stepped integrator
        public VectorColumn target_acceleration; // [0]
        public Column thrust; // [0] acceleration along `direction`
        public Column arc; // [low] Arc
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BallisticOutputs
    {
        public const ulong Size = 8 + 4 * VectorColumn.Size + 2 * Column.Size;

        public ulong size;
        public Column status; // Status
        public Column time; // of flight
        public VectorColumn direction; // unit
        public VectorColumn velocity; // to give the projectile, inherited part included
        public VectorColumn impact; // where the target is when hit
        public VectorColumn aim_point; // where to draw the lead reticle
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BatBallInputs
    {
        public const ulong Size = 24 + 6 * VectorColumn.Size + 4 * Column.Size;

        public ulong size;
        public VectorColumn knob_from;
        public VectorColumn knob_to;
        public VectorColumn tip_from;
        public VectorColumn tip_to;
        public VectorColumn ball_from;
        public VectorColumn ball_to;
        public Column ball_radius;
        public Column bat_radius; // at the tip
        public Column knob_radius; // [bat_radius]
        public Column duration; // of the frame, above 0
        public BatMotion motion; // [linear]
        public double pivot; // [0] the point of a rigid bat that moves straight: knob 0, tip 1
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BatBallOutputs
    {
        public const ulong Size = 8 + 3 * VectorColumn.Size + 5 * Column.Size;

        public ulong size;
        public Column status; // Status
        public Column time; // 0 to `duration`
        public VectorColumn point; // on the bat's surface
        public VectorColumn normal; // unit, bat to ball
        public Column along; // knob 0, tip 1
        public Column depth; // of an overlap, else 0
        public VectorColumn bat_velocity; // at the contact
        public Column closing_speed; // negative if the ball is already leaving
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct FlightInputs
    {
        public const ulong Size = 24 + 3 * VectorColumn.Size + 2 * Column.Size;

        public ulong size;
        public VectorColumn position;
        public VectorColumn velocity;
        public VectorColumn gravity;
        public Column drag; // [0] linear, per second
        public Integrator integrator; // [exact]
        public double step; // [none] the engine's fixed time step, for a stepped integrator
        public Column time; // negative rewinds
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct FlightOutputs
    {
        public const ulong Size = 8 + 2 * VectorColumn.Size + Column.Size;

        public ulong size;
        public Column status; // Status
        public VectorColumn position;
        public VectorColumn velocity;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct CrossingInputs
    {
        public const ulong Size = 32 + 5 * VectorColumn.Size + 3 * Column.Size;

        public ulong size;
        public VectorColumn position;
        public VectorColumn velocity;
        public VectorColumn gravity;
        public Column drag; // [0] linear, per second
        public Integrator integrator; // [exact]
        public double step; // [none] the engine's fixed time step, for a stepped integrator
        public VectorColumn plane_point;
        public VectorColumn plane_normal; // any non-zero length
        public Column radius; // [0]
        public Column max_time; // [infinity]
        public Sense sense; // [any]
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct CrossingOutputs
    {
        public const ulong Size = 8 + 2 * VectorColumn.Size + 2 * Column.Size;

        public ulong size;
        public Column status; // Status
        public Column time;
        public VectorColumn position; // of the centre
        public VectorColumn velocity;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct ApproachInputs
    {
        public const ulong Size = 8 + 4 * VectorColumn.Size + Column.Size;

        public ulong size;
        public VectorColumn position;
        public VectorColumn velocity;
        public VectorColumn observer;
        public VectorColumn up; // any non-zero length
        public Column min_alignment;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct ApproachOutputs
    {
        public const ulong Size = 8 + 2 * Column.Size;

        public ulong size;
        public Column alignment; // a cosine; 1 is straight at the observer
        public Column status; // Status: a hit if `alignment` > `min_alignment`
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct TargetSetInputs
    {
        public const ulong Size = 8 + 2 * VectorColumn.Size + Column.Size;

        public ulong size;
        public VectorColumn target_position;
        public VectorColumn target_velocity; // [0]
        public Column target_layers; // [all bits] uint
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct SelectTargetInputs
    {
        public const ulong Size = 8 + 2 * VectorColumn.Size + 9 * Column.Size;

        public ulong size;
        public VectorColumn shooter_position;
        public VectorColumn shooter_velocity; // [0]
        public Column speed; // of the shot; infinity is a beam
        public Column inherit; // [1] share of the shooter's velocity that the shot takes
        public Column delay; // [0] before the shot leaves
        public Column barrel; // [0] how far ahead of the shooter the shot starts
        public Column max_time; // [infinity] of flight
        public Column target_mask; // [all bits] uint: must share a bit with the layers
        public Column min_range; // [0]
        public Column max_range; // [infinity]
        public Column exclude; // [-1] int: one target to skip, such as the shooter itself
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct SelectTargetOutputs
    {
        public const ulong Size = 8 + 3 * VectorColumn.Size + 3 * Column.Size;

        public ulong size;
        public Column target; // int: its index, or -1
        public Column status; // Status
        public Column time; // of flight
        public VectorColumn direction; // unit
        public VectorColumn impact; // where the target is when hit
        public VectorColumn aim_point; // where to draw the lead reticle
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct RootsInputs
    {
        public const ulong Size = 8 + 7 * Column.Size;

        public ulong size;
        public Column c4; // [0]
        public Column c3; // [0]
        public Column c2; // [0]
        public Column c1; // [0]
        public Column c0; // [0]
        public Column lower; // [-infinity]
        public Column upper; // [infinity]
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct RootsOutputs
    {
        public const ulong Size = 8 + 6 * Column.Size;

        public ulong size;
        public Column status; // Status
        public Column count; // int
        public Column root_0; // distinct, ascending, infinity where unused
        public Column root_1;
        public Column root_2;
        public Column root_3;
    }

    /// <summary>
    /// A copy of the targets with a spatial index. Build it once a frame; any number of
    /// SelectTarget calls of the same precision may then share it, but none during a build.
    /// </summary>
    public sealed class TargetSet : SafeHandle
    {
        public TargetSet() : base(IntPtr.Zero, true)
        {
            SetHandle(Native.volley_target_set_create());
            if (IsInvalid) throw new OutOfMemoryException();
        }

        public override bool IsInvalid { get { return handle == IntPtr.Zero; } }

        /// <summary>Replaces the targets. A failed build leaves the set as it was.</summary>
        public void BuildF32(int count, ref TargetSetInputs inputs, Options options = default(Options))
        {
            Build(Element.f32, count, ref inputs, options);
        }

        public void BuildF64(int count, ref TargetSetInputs inputs, Options options = default(Options))
        {
            Build(Element.f64, count, ref inputs, options);
        }

        void Build(Element real, int count, ref TargetSetInputs inputs, Options options)
        {
            inputs.size = TargetSetInputs.Size;
            var call = new Call(count, options);
            using (var set = new Lease(this))
            {
                call.Check(real == Element.f32
                    ? Native.volley_target_set_build_f32(
                        call.count, set.Handle, ref inputs, ref call.options, ref call.error)
                    : Native.volley_target_set_build_f64(
                        call.count, set.Handle, ref inputs, ref call.options, ref call.error));
            }
        }

        protected override bool ReleaseHandle()
        {
            Native.volley_target_set_destroy(handle);
            return true;
        }

        /// <summary>Keeps a set from being freed during a call.</summary>
        internal struct Lease : IDisposable
        {
            readonly TargetSet set;

            public Lease(TargetSet targets)
            {
                if (targets == null) throw new ArgumentNullException("targets");
                bool held = false;
                targets.DangerousAddRef(ref held);
                set = targets;
            }

            public IntPtr Handle { get { return set.handle; } }

            public void Dispose() { set.DangerousRelease(); }
        }
    }

    /// <summary>What every call passes besides its inputs and outputs.</summary>
    internal struct Call
    {
        public readonly UIntPtr count;
        public Options options;
        public Error error;

        public Call(int count, Options options)
        {
            if (count < 0) throw new ArgumentOutOfRangeException("count");
            this.count = new UIntPtr((uint)count);
            this.options = options;
            this.options.size = Options.Size;
            error = new Error { size = Error.Size };
        }

        public void Check(ErrorCode code)
        {
            if (code != ErrorCode.none) throw new VolleyException(error);
        }
    }

    /// <summary>The kernels, in float (F32) and double (F64). A bad call throws VolleyException.</summary>
    public static class Kernels
    {
        public static string Version { get { return Marshal.PtrToStringAnsi(Native.volley_version()); } }
        public static Isa BestIsa { get { return Native.volley_best_isa(); } }
        public static int MaxThreads { get { return Native.volley_max_threads(); } }
        public static bool IsAvailable(Isa isa) { return Native.volley_isa_available(isa) != 0; }

        /// <summary>A straight shot at a moving target.</summary>
        public static void InterceptF32(int count, ref InterceptInputs inputs,
            ref InterceptOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = InterceptInputs.Size;
            outputs.size = InterceptOutputs.Size;
            call.Check(Native.volley_intercept_f32(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        public static void InterceptF64(int count, ref InterceptInputs inputs,
            ref InterceptOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = InterceptInputs.Size;
            outputs.size = InterceptOutputs.Size;
            call.Check(Native.volley_intercept_f64(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        /// <summary>A lobbed or powered shot at a moving target.</summary>
        public static void BallisticF32(int count, ref BallisticInputs inputs,
            ref BallisticOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = BallisticInputs.Size;
            outputs.size = BallisticOutputs.Size;
            call.Check(Native.volley_ballistic_f32(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        public static void BallisticF64(int count, ref BallisticInputs inputs,
            ref BallisticOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = BallisticInputs.Size;
            outputs.size = BallisticOutputs.Size;
            call.Check(Native.volley_ballistic_f64(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        /// <summary>The first contact of a ball and a swung bat within one frame.</summary>
        public static void BatBallF32(int count, ref BatBallInputs inputs,
            ref BatBallOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = BatBallInputs.Size;
            outputs.size = BatBallOutputs.Size;
            call.Check(Native.volley_bat_ball_f32(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        public static void BatBallF64(int count, ref BatBallInputs inputs,
            ref BatBallOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = BatBallInputs.Size;
            outputs.size = BatBallOutputs.Size;
            call.Check(Native.volley_bat_ball_f64(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        /// <summary>Where a ball is at a given time.</summary>
        public static void FlightF32(int count, ref FlightInputs inputs,
            ref FlightOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = FlightInputs.Size;
            outputs.size = FlightOutputs.Size;
            call.Check(Native.volley_flight_f32(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        public static void FlightF64(int count, ref FlightInputs inputs,
            ref FlightOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = FlightInputs.Size;
            outputs.size = FlightOutputs.Size;
            call.Check(Native.volley_flight_f64(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        /// <summary>When and where a ball passes a plane.</summary>
        public static void CrossingF32(int count, ref CrossingInputs inputs,
            ref CrossingOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = CrossingInputs.Size;
            outputs.size = CrossingOutputs.Size;
            call.Check(Native.volley_crossing_f32(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        public static void CrossingF64(int count, ref CrossingInputs inputs,
            ref CrossingOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = CrossingInputs.Size;
            outputs.size = CrossingOutputs.Size;
            call.Check(Native.volley_crossing_f64(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        /// <summary>Whether a ball is coming at an observer, seen from above.</summary>
        public static void ApproachF32(int count, ref ApproachInputs inputs,
            ref ApproachOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = ApproachInputs.Size;
            outputs.size = ApproachOutputs.Size;
            call.Check(Native.volley_approach_f32(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        public static void ApproachF64(int count, ref ApproachInputs inputs,
            ref ApproachOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = ApproachInputs.Size;
            outputs.size = ApproachOutputs.Size;
            call.Check(Native.volley_approach_f64(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        /// <summary>Each shooter's soonest intercept among a set of targets.</summary>
        public static void SelectTargetF32(int count, TargetSet targets, ref SelectTargetInputs inputs,
            ref SelectTargetOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = SelectTargetInputs.Size;
            outputs.size = SelectTargetOutputs.Size;
            using (var set = new TargetSet.Lease(targets))
                call.Check(Native.volley_select_target_f32(
                    call.count, set.Handle, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        public static void SelectTargetF64(int count, TargetSet targets, ref SelectTargetInputs inputs,
            ref SelectTargetOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = SelectTargetInputs.Size;
            outputs.size = SelectTargetOutputs.Size;
            using (var set = new TargetSet.Lease(targets))
                call.Check(Native.volley_select_target_f64(
                    call.count, set.Handle, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        /// <summary>The real roots of polynomials up to degree four.</summary>
        public static void RootsF32(int count, ref RootsInputs inputs,
            ref RootsOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = RootsInputs.Size;
            outputs.size = RootsOutputs.Size;
            call.Check(Native.volley_roots_f32(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }

        public static void RootsF64(int count, ref RootsInputs inputs,
            ref RootsOutputs outputs, Options options = default(Options))
        {
            var call = new Call(count, options);
            inputs.size = RootsInputs.Size;
            outputs.size = RootsOutputs.Size;
            call.Check(Native.volley_roots_f64(
                call.count, ref inputs, ref outputs, ref call.options, ref call.error));
        }
    }

    /// <summary>
    /// The C functions, for code that cannot throw. Set the <c>size</c> of each struct to its Size.
    /// </summary>
    public static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "volley";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr volley_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int volley_isa_available(Isa isa);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Isa volley_best_isa();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr volley_isa_name(Isa isa);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int volley_max_threads();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_intercept_f32(UIntPtr count,
            ref InterceptInputs inputs, ref InterceptOutputs outputs, ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_intercept_f64(UIntPtr count,
            ref InterceptInputs inputs, ref InterceptOutputs outputs, ref Options options, ref Error error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_ballistic_f32(UIntPtr count,
            ref BallisticInputs inputs, ref BallisticOutputs outputs, ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_ballistic_f64(UIntPtr count,
            ref BallisticInputs inputs, ref BallisticOutputs outputs, ref Options options, ref Error error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_bat_ball_f32(UIntPtr count,
            ref BatBallInputs inputs, ref BatBallOutputs outputs, ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_bat_ball_f64(UIntPtr count,
            ref BatBallInputs inputs, ref BatBallOutputs outputs, ref Options options, ref Error error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_flight_f32(UIntPtr count,
            ref FlightInputs inputs, ref FlightOutputs outputs, ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_flight_f64(UIntPtr count,
            ref FlightInputs inputs, ref FlightOutputs outputs, ref Options options, ref Error error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_crossing_f32(UIntPtr count,
            ref CrossingInputs inputs, ref CrossingOutputs outputs, ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_crossing_f64(UIntPtr count,
            ref CrossingInputs inputs, ref CrossingOutputs outputs, ref Options options, ref Error error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_approach_f32(UIntPtr count,
            ref ApproachInputs inputs, ref ApproachOutputs outputs, ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_approach_f64(UIntPtr count,
            ref ApproachInputs inputs, ref ApproachOutputs outputs, ref Options options, ref Error error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_select_target_f32(UIntPtr count, IntPtr set,
            ref SelectTargetInputs inputs, ref SelectTargetOutputs outputs,
            ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_select_target_f64(UIntPtr count, IntPtr set,
            ref SelectTargetInputs inputs, ref SelectTargetOutputs outputs,
            ref Options options, ref Error error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_roots_f32(UIntPtr count,
            ref RootsInputs inputs, ref RootsOutputs outputs, ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_roots_f64(UIntPtr count,
            ref RootsInputs inputs, ref RootsOutputs outputs, ref Options options, ref Error error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr volley_target_set_create();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void volley_target_set_destroy(IntPtr set);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_target_set_build_f32(UIntPtr count, IntPtr set,
            ref TargetSetInputs inputs, ref Options options, ref Error error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ErrorCode volley_target_set_build_f64(UIntPtr count, IntPtr set,
            ref TargetSetInputs inputs, ref Options options, ref Error error);
    }
}
