using System;
using System.IO;

static class Program
{
    public const int PatienceMs = 30000;

    public static void Expect(bool holds, string what)
    {
        if (!holds) throw new InvalidDataException("C# expected " + what);
    }

    static void Main(string[] arguments)
    {
        switch (arguments[0])
        {
            case "pipe": Pipe.Run(); break;
            case "base-data": Tcp.Run(Body.BaseData, int.Parse(arguments[1])); break;
            case "pdl": Tcp.Run(Body.Pdl, int.Parse(arguments[1])); break;
            case "udp": new Udp(int.Parse(arguments[1])).Run(); break;
            default: throw new ArgumentException(arguments[0]);
        }
    }
}
