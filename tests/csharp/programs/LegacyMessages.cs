using System;
using System.Collections.Generic;
using Game.Shop;

// Code as it is written against the usual generator of the `messages` language.
static class LegacyMessages
{
    const string Offer = "02000000 0100 07000000 0100 0400 03000000 E4B8AD";

    static void Main()
    {
        var offer = new Offer();
        offer.coin = E_COIN.GEM;
        offer.prices = new int[] { 7 };
        offer.notes = new Dictionary<short, string> { { 4, "中" } };
        BaseData data = offer;
        Check.Bytes(data.Writing(), Offer);
        Check.Equal(data.GetBytesNum(), 21);

        BaseMsg message = new OffersMsg { best = offer, others = new List<Offer> { offer } };
        byte[] bytes = message.Writing();
        Check.Bytes(bytes, "E9030000 2C000000" + Offer + "0100" + Offer);
        Check.Equal(message.GetBytesNum(), bytes.Length);
        Check.Equal(message.GetID(), BitConverter.ToInt32(bytes, 0));

        Array.Resize(ref bytes, bytes.Length + 5);
        var read = new OffersMsg();
        Check.Equal(read.Reading(bytes, 8), 44);
        Check.Equal(read.others[0].notes[4], "中");
        Check.Equal(new Offer().Reading(data.Writing()), 21);
        Check.Bytes(new GameSystem.HeartMsg().Writing(), "EA030000 00000000");
        Check.Report();
    }
}
