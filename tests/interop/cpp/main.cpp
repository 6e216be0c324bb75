#include "tcp.h"
#include "udp.h"

static void run_pipe() {
    Bytes in = read_to_end(STDIN_FILENO), out;
    expect(in.get<int32_t>() == sample_count, "the count of samples");
    out.put<int32_t>(sample_count);
    for (int i = 0; i < sample_count; i++) {
        ByteArray::expect_sample(in, first_of_rust + i);
        ByteArray::put_sample(out, first_of_peer + i);
    }
    expect(in.left() == 0, "the end of the input");
    write_once(STDOUT_FILENO, out.data.data(), out.left());
}

int main(int count, char** arguments) {
    alarm(30);  // Never outlive a test that has gone.
    std::string mode = count > 1 ? arguments[1] : "";
    int port = count > 2 ? std::stoi(arguments[2]) : 0;
    if (mode == "pipe") run_pipe();
    else if (mode == "base-data") run_tcp<BaseData>(port);
    else if (mode == "pdl") run_tcp<Pdl>(port);
    else if (mode == "udp") run_udp(port);
    else expect(false, "a mode");
}
