using System;
using System.Runtime.ExceptionServices;

namespace Ca2rve
{
    /// <summary>
    /// Lends a ray cast to one native call. The callback is static, as ahead-of-time compilers need it, and an
    /// exception waits until that call has returned.
    /// </summary>
    struct Casting
    {
        public static readonly Native.Callback Callback = Answer;

        [ThreadStatic] static Casting current;
        RayCast cast;
        ExceptionDispatchInfo thrown;

        /// <summary>Returns what <c>End</c> puts back, since a ray cast may itself update somebody.</summary>
        public static Casting Begin(RayCast cast)
        {
            var outer = current;
            current = new Casting { cast = cast };
            return outer;
        }

        public void End(Status status)
        {
            var exception = current.thrown;
            current = this;
            exception?.Throw();
            Native.Check(status);
        }

        [MonoPInvokeCallback(typeof(Native.Callback))]
        static byte Answer(IntPtr context, ref Ray ray)
        {
            try
            {
                return (byte)(current.thrown != null || current.cast(ray) ? 1 : 0);
            }
            catch (Exception exception)
            {
                current.thrown = ExceptionDispatchInfo.Capture(exception);
                return 1;
            }
        }

        // Unity's IL2CPP knows this attribute by its name.
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }
    }
}
