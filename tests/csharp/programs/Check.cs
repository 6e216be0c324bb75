using System;
using System.Collections.Generic;
using WireCore;

// The protocols under test have types named Action and Exception.
static class Check
{
    static int count;

    public static void Equal<T>(T found, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(found, expected))
        {
            throw new System.Exception($"found {found}, expected {expected}");
        }
        count++;
    }

    public static void Bytes(IEnumerable<byte> found, string digits)
    {
        Equal(BitConverter.ToString(new List<byte>(found).ToArray()).Replace("-", ""), digits.Replace(" ", ""));
    }

    public static WireException Refuses(WireError kind, System.Action attempt)
    {
        try
        {
            attempt();
        }
        catch (WireException error)
        {
            Equal(error.Kind, kind);
            return error;
        }
        throw new System.Exception($"no error, expected {kind}");
    }

    public static void Report() => Console.WriteLine($"{count} checks passed");
}
