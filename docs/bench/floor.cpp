// Makes only the reads and writes that a job over the folders inputs and outputs needs, with
// one thread a core. It parses, counts and compares nothing.
//
//   floor update            reads each input and its expected file, and writes the missing ones
//   floor history RUN NEW   reads them too, and stores the files of the folder RUN again in NEW
//
// It keeps batch's promises: a file gets its name only once it is whole, and a history's
// files and their names are on the disk before it ends.

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

using std::string;

void must(bool worked, const string& path) {
  if (!worked) perror(path.c_str()), exit(2);
}

std::vector<string> list(const string& folder) {
  std::vector<string> names;
  DIR* dir = opendir(folder.c_str());
  must(dir, folder);
  while (dirent* entry = readdir(dir))
    if (entry->d_name[0] != '.') names.push_back(entry->d_name);
  closedir(dir);
  return names;
}

// Returns the size of the file, or -1 if there is none.
ssize_t load(const string& path, std::vector<char>& buffer) {
  int fd = open(path.c_str(), O_RDONLY);
  if (fd < 0) return -1;
  ssize_t size;
  while ((size = pread(fd, buffer.data(), buffer.size(), 0)) == ssize_t(buffer.size())) buffer.resize(8 * size);
  must(size >= 0 && !close(fd), path);
  return size;
}

void syncFolder(const string& folder) {
  int fd = open(folder.c_str(), O_RDONLY);
  must(fd >= 0 && !fsync(fd) && !close(fd), folder);
}

void store(const string& path, std::string_view content, bool durably) {
  string temporary = path + ".tmp";
  int fd = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  must(fd >= 0 && write(fd, content.data(), content.size()) == ssize_t(content.size()), path);
  must((!durably || !fsync(fd)) && !close(fd) && !rename(temporary.c_str(), path.c_str()), path);
}

void visitInputs(bool update) {
  std::vector<string> names = list("inputs");
  list("outputs");  // for orphans
  std::atomic<size_t> next{0};
  std::vector<std::jthread> threads;
  for (unsigned core = 0; core < std::thread::hardware_concurrency(); core++)
    threads.emplace_back([&] {
      std::vector<char> buffer(1 << 17);
      for (size_t i; (i = next++) < names.size();) {
        string expected = "outputs/" + names[i].substr(0, names[i].rfind('.')) + ".out";
        must(load("inputs/" + names[i], buffer) >= 0, names[i]);
        if (load(expected, buffer) >= 0) continue;
        must(update, expected);
        store(expected, "123456789\n", false);
      }
    });
}

// Reading the earlier run stands for reading what the new one is compared with.
void storeRun(const string& earlier, const string& folder) {
  std::vector<char> buffer(1 << 17);
  must(!mkdir(folder.c_str(), 0777), folder);
  syncFolder(folder + "/..");
  for (const string& name : list(earlier)) {
    ssize_t size = load(earlier + "/" + name, buffer);
    must(size >= 0, name);
    store(folder + "/" + name, {buffer.data(), size_t(size)}, true);
  }
  syncFolder(folder);
}

int main(int argc, char** argv) {
  bool update = argc == 2 && argv[1] == string("update"), history = argc == 4 && argv[1] == string("history");
  if (!update && !history) return fputs("usage: floor update | floor history RUN NEW\n", stderr), 2;
  visitInputs(update);
  if (history) storeRun(argv[2], argv[3]);
}
