using System.Diagnostics;
using System.Linq;
using UnityEngine;

// Plays the part of Unity for two players of the tutorial.
public partial class Player
{
    static void Main()
    {
        Player ann = new Player(), bo = new Player();
        bo.transform.position = new Vector3(1, 2, 3);
        ann.Awake();
        ann.Start();
        RunUntil(() => UnityEngine.Debug.Lines.Count == 1, ann);
        bo.Awake();
        bo.Start();
        RunUntil(() => UnityEngine.Debug.Lines.Count == 3 && ann.positions.Count == 2 && bo.positions.Count == 2, ann, bo);
        Check.Equal(ann.positions[ann.positions.Keys.Max()].z, 3);
        bo.OnDestroy();
        RunUntil(() => ann.positions.Count == 1, ann);
        ann.OnDestroy();
        Check.Equal(UnityEngine.Debug.Lines[0], Expected.Log.Replace("1", ann.positions.Keys.Single().ToString()));
        Check.Report();
    }

    static void RunUntil(System.Func<bool> isDone, params Player[] players)
    {
        for (var clock = Stopwatch.StartNew(); !isDone(); System.Threading.Thread.Sleep(5))
        {
            Check.Equal(clock.Elapsed.TotalSeconds < 30 ? "" : "stuck after " + string.Join("; ", UnityEngine.Debug.Lines), "");
            foreach (Player player in players)
            {
                player.FixedUpdate();
                player.Update();
            }
        }
    }
}
