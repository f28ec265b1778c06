// Usage: solve KERNEL f32|f64 ROWS TARGETS. Solves the field files through Volley.cs, filling each
// struct's fields by their names.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Volley;

static class Solve
{
    public struct Float3 { public float x, y, z; }
    public struct Double3 { public double X, Y, Z; }
    public struct Float4 { public float x, y, z, w; }
    public struct Double4 { public double X, Y, Z, W; }

    static bool isF32;
    static readonly List<Action> saves = new List<Action>();

    static Pinned<T> Load<T>(string path) where T : struct
    {
        byte[] bytes = File.ReadAllBytes(path);
        var pinned = new Pinned<T>(bytes.Length / Marshal.SizeOf(typeof(T)));
        IntPtr first = Marshal.UnsafeAddrOfPinnedArrayElement(pinned.Array, 0);
        Marshal.Copy(bytes, 0, first, bytes.Length);
        saves.Add(() =>
        {
            Marshal.Copy(first, bytes, 0, bytes.Length);
            File.WriteAllBytes(path, bytes);
        });
        return pinned;
    }

    static object Read(FieldInfo field, string path)
    {
        Type type = field.FieldType;
        if (type == typeof(VectorColumn))
            return isF32 ? Load<Float3>(path).Vectors() : Load<Double3>(path).Vectors();
        if (type == typeof(QuaternionColumn))
            return isF32 ? Load<Float4>(path).Quaternions() : Load<Double4>(path).Quaternions();
        if (type == typeof(double)) return Load<double>(path).Array[0];
        if (type.IsEnum) return Enum.ToObject(type, Load<ulong>(path).Array[0]);
        switch (File.ReadAllText(path + ".dtype"))
        {
            case "uint8":
                return Load<byte>(path).Column();
            case "int32":
                return Load<int>(path).Column();
            case "uint32":
                return Load<uint>(path).Column();
            default:
                return isF32 ? Load<float>(path).Column() : Load<double>(path).Column();
        }
    }

    static object Fill(string structName, string folder)
    {
        object filled = Activator.CreateInstance(Type.GetType("Volley." + structName, true));
        foreach (FieldInfo field in filled.GetType().GetFields())
        {
            string path = Path.Combine(folder, field.Name);
            if (File.Exists(path)) field.SetValue(filled, Read(field, path));
        }
        return filled;
    }

    static void Main(string[] arguments)
    {
        string kernel =
            string.Concat(arguments[0].Split('_').Select(w => char.ToUpper(w[0]) + w.Substring(1)));
        isF32 = arguments[1] == "f32";

        var call = new List<object> { int.Parse(arguments[2]) };
        MethodInfo method = typeof(Kernels).GetMethod(kernel + (isF32 ? "F32" : "F64"));
        if (method.GetParameters()[1].ParameterType == typeof(TargetSet))
        {
            var set = new TargetSet();
            var targets = (TargetSetInputs)Fill("TargetSetInputs", "in");
            if (isF32) set.BuildF32(int.Parse(arguments[3]), ref targets);
            else set.BuildF64(int.Parse(arguments[3]), ref targets);
            call.Add(set);
        }
        call.Add(Fill(kernel + "Inputs", "in"));
        call.Add(Fill(kernel + "Outputs", "out"));
        call.Add(default(Options));
        method.Invoke(null, call.ToArray());
        saves.ForEach(save => save());
    }
}
