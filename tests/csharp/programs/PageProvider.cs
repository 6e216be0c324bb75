using System;
using System.Text;

static class PageProvider
{
    public static void Register()
    {
        // The provider is not in netstandard2.1, and Mono does not need it.
        Type provider = Type.GetType("System.Text.CodePagesEncodingProvider, System.Text.Encoding.CodePages");
        if (provider != null)
        {
            Encoding.RegisterProvider((EncodingProvider)provider.GetProperty("Instance").GetValue(null));
        }
    }
}
