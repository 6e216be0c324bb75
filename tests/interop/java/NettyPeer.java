import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.LengthFieldPrepender;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Checks the frames of libraries.rs, and then sends its own. The data streams handle the values, and
 * Netty the length of each frame.
 */
public class NettyPeer {
    static final int COUNT = 8, FIRST_OF_RUST = 0, FIRST_OF_PEER = 100;
    static final int VALUES_ID = 1001, HEARTBEAT_ID = 1002;
    static final String[] TEXTS = {"", "a\0b", "你好，안녕", "é😀𠮷"};

    static final BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();

    public static void main(String[] arguments) throws Exception {
        Channel channel = connect(Integer.parseInt(arguments[0]));
        for (int n = FIRST_OF_RUST; n < FIRST_OF_RUST + COUNT; n++) {
            expectValues(receive(VALUES_ID), n);
            expect(receive(HEARTBEAT_ID).available(), 0);
        }
        for (int n = FIRST_OF_PEER; n < FIRST_OF_PEER + COUNT; n++) {
            send(channel, VALUES_ID, values(n));
            send(channel, HEARTBEAT_ID, new byte[0]);
        }
        channel.close().sync();
    }

    static Channel connect(int port) throws InterruptedException {
        var collector = new SimpleChannelInboundHandler<ByteBuf>() {
            @Override
            protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
                received.add(ByteBufUtil.getBytes(frame));
            }
        };
        var pipeline = new ChannelInitializer<Channel>() {
            @Override
            protected void initChannel(Channel channel) {
                var decoder = new LengthFieldBasedFrameDecoder(1 << 16, 0, 4, 0, 4);
                channel.pipeline().addLast(decoder, new LengthFieldPrepender(4), collector);
            }
        };
        // A daemon thread, so that the program ends when `main` does.
        var group = new NioEventLoopGroup(1, new DefaultThreadFactory("netty", true));
        var bootstrap = new Bootstrap().group(group).channel(NioSocketChannel.class).handler(pipeline);
        return bootstrap.connect("127.0.0.1", port).sync().channel();
    }

    static DataInputStream receive(int id) throws InterruptedException, IOException {
        byte[] frame = received.poll(30, TimeUnit.SECONDS);
        if (frame == null) throw new AssertionError("no frame came");
        var in = new DataInputStream(new ByteArrayInputStream(frame));
        expect(in.readInt(), id);
        return in;
    }

    static void send(Channel channel, int id, byte[] body) throws InterruptedException {
        channel.writeAndFlush(Unpooled.buffer().writeInt(id).writeBytes(body)).sync();
    }

    static String text(int n) {
        return TEXTS[n % 4].repeat(1 + n % 3 * 30);
    }

    static void expectValues(DataInputStream in, int n) throws IOException {
        expect(in.readBoolean(), n % 2 == 1);
        expect((int) in.readByte(), -1 - n);
        expect((int) in.readShort(), -300 * n - 2);
        expect(in.readInt(), -1_000_003 * n - 3);
        expect(in.readLong(), -1_000_000_000_039L * n - 4);
        expect(in.readUnsignedByte(), 0xFF - n);
        expect(in.readUnsignedShort(), 0xFFFF - n);
        expect(in.readInt(), 0xFFFF_FFFF - n);
        expect(in.readLong(), 0xFFFF_FFFF_FFFF_FFFFL - n);
        expect(in.readFloat(), n + 0.25f);
        expect(in.readDouble(), -1 - n / 3.0);
        expect(in.readUTF(), text(n));
        expect(in.readInt(), n % 5);
        for (int i = 0; i < n % 5; i++) expect(in.readInt(), i * 70_000 - n);
        expect(in.available(), 0);
    }

    static byte[] values(int n) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeBoolean(n % 2 == 1);
        out.writeByte(-1 - n);
        out.writeShort(-300 * n - 2);
        out.writeInt(-1_000_003 * n - 3);
        out.writeLong(-1_000_000_000_039L * n - 4);
        out.writeByte(0xFF - n);
        out.writeShort(0xFFFF - n);
        out.writeInt(0xFFFF_FFFF - n);
        out.writeLong(0xFFFF_FFFF_FFFF_FFFFL - n);
        out.writeFloat(n + 0.25f);
        out.writeDouble(-1 - n / 3.0);
        out.writeUTF(text(n));
        out.writeInt(n % 5);
        for (int i = 0; i < n % 5; i++) out.writeInt(i * 70_000 - n);
        return bytes.toByteArray();
    }

    static void expect(Object found, Object expected) {
        if (!found.equals(expected)) throw new AssertionError("expected " + expected + ", and found " + found);
    }
}
