// The line protocol, for a table of functions of up to four numbers.
#include <cstdio>
#include <exception>
#include <iostream>
#include <map>
#include <sstream>
#include <string>

using Quantities = std::map<std::string, double (*)(const double *)>;

inline void serve(const Quantities &quantities) {
    for (std::string line; std::getline(std::cin, line); std::fflush(stdout)) {
        std::istringstream words(line);
        std::string id, name;
        double values[4];
        words >> id >> name;
        for (double &value : values) words >> value;
        try {
            if (quantities.count(name)) std::printf("= %s %.17g\n", id.c_str(), quantities.at(name)(values));
            else std::printf("= %s skip\n", id.c_str());
        } catch (const std::exception &error) {
            std::printf("= %s error %s\n", id.c_str(), error.what());
        }
    }
}
