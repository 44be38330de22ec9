// The solver from C#. The class `Slidewise` needs nothing beyond .NET Standard 2.1.

using System;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

/// A solver. As a SafeHandle, it is not freed before the calls on it have returned.
public sealed class Slidewise : SafeHandle
{
    // Where the static library is linked into the game, as on iOS, Unity calls it "__Internal".
    const string Library = "slidewise_c";

    [DllImport(Library)] static extern IntPtr slidewise_new();
    [DllImport(Library)] static extern IntPtr slidewise_ask(Slidewise solver, byte[] question);
    [DllImport(Library)] static extern void slidewise_cancel(Slidewise solver);
    [DllImport(Library)] static extern void slidewise_free_answer(IntPtr answer);
    [DllImport(Library)] static extern void slidewise_free(IntPtr solver);

    public Slidewise() : base(IntPtr.Zero, true) { SetHandle(slidewise_new()); }

    public override bool IsInvalid { get { return handle == IntPtr.Zero; } }

    /// The JSON answer to a JSON question. A search blocks, so a game asks from another thread.
    public string Ask(string question)
    {
        IntPtr answer = slidewise_ask(this, System.Text.Encoding.UTF8.GetBytes(question + "\0"));
        try { return Marshal.PtrToStringUTF8(answer); }
        finally { slidewise_free_answer(answer); }
    }

    /// Makes the calls that are running answer soon, with what they know so far.
    public void Cancel() { slidewise_cancel(this); }

    protected override bool ReleaseHandle()
    {
        slidewise_free(handle);
        return true;
    }
}

static class Program
{
    static void Main()
    {
        using (var solver = new Slidewise())
        {
            string question = @"{""ask"": ""solve"", ""board"": ""1 0 3/4 2 5/7 8 6""}";
            Task<string> search = Task.Run(() => solver.Ask(question));
            while (!search.Wait(TimeSpan.FromSeconds(5))) solver.Cancel();
            Console.WriteLine(search.Result);
        }
    }
}
