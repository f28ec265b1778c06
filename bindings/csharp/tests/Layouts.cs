// Prints a C expression for each size, offset and constant of Volley.cs, true if C agrees with it.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Volley;

static class Layouts
{
    static void Struct(Type type, string cName, string unionName = null)
    {
        // Only blittable types can be pinned, and only they reach C without a copy.
        GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
        const BindingFlags all = BindingFlags.Public | BindingFlags.NonPublic;
        object declaredSize = type.GetField("Size", all | BindingFlags.Static).GetValue(null);
        Console.WriteLine($"sizeof({cName}) == {Marshal.SizeOf(type)}");
        Console.WriteLine($"sizeof({cName}) == {declaredSize}");
        foreach (FieldInfo field in type.GetFields(all | BindingFlags.Instance))
        {
            if (field.Name == "start_of_field") continue;
            string name = field.Name == "source" ? unionName : field.Name;
            Type stored = field.FieldType;
            if (stored.IsEnum) stored = Enum.GetUnderlyingType(stored);
            Console.WriteLine($"offsetof({cName}, {name}) == {Marshal.OffsetOf(type, field.Name)}");
            Console.WriteLine($"sizeof((({cName}*)0)->{name}) == {Marshal.SizeOf(stored)}");
        }
    }

    static void Constants(Type type, string prefix)
    {
        foreach (object value in Enum.GetValues(type))
        {
            string name = value.Equals(ErrorCode.none) ? "OK" : prefix + value;
            Console.WriteLine($"VOLLEY_{name.ToUpperInvariant()} == {Convert.ToInt64(value)}");
        }
    }

    static void Main()
    {
        Struct(typeof(Column), "volley_column", "source");
        Struct(typeof(Column), "volley_output", "target");
        Struct(typeof(VectorColumn), "volley_vector");
        Struct(typeof(VectorColumn), "volley_vector_output");
        Struct(typeof(QuaternionColumn), "volley_quaternion");
        Struct(typeof(BallModel), "volley_ball_model");
        Struct(typeof(AirCoefficients), "volley_air_coefficients");
        foreach (Type type in typeof(Kernels).Assembly.GetTypes().Where(t => t.GetField("size") != null))
            Struct(type, "volley" + Regex.Replace(type.Name, "[A-Z]", "_$0").ToLowerInvariant());
        Console.WriteLine($"offsetof(volley_error, field) == {Error.FieldOffset}");
        Console.WriteLine($"offsetof(volley_error, message) == {Error.MessageOffset}");

        Constants(typeof(Status), "");
        Constants(typeof(Arc), "arc_");
        Constants(typeof(Integrator), "integrator_");
        Constants(typeof(BatMotion), "motion_");
        Constants(typeof(Sense), "sense_");
        Constants(typeof(Isa), "isa_");
        Constants(typeof(ErrorCode), "error_");
        Constants(typeof(Element), "array_");
    }
}
