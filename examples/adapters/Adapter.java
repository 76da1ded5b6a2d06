// crosscheck gate betabinom_moments --command 'java Adapter.java'
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.stream.Collectors;

public class Adapter {
    public static void main(String[] arguments) {
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            String[] words = line.split(" ");
            double[] x = Arrays.stream(words).skip(2).mapToDouble(Double::parseDouble).toArray();
            String answer;
            try {
                answer = switch (words[1]) {
                    case "betabinom_moments" -> spell(moments(x[0], x[1], x[2]));
                    default -> "skip";
                };
            } catch (RuntimeException error) {
                answer = "error " + error; // saves starting a new JVM
            }
            System.out.println("= " + words[0] + " " + answer);
        });
    }

    // Double.toString keeps every digit and, unlike printf, ignores the locale.
    static String spell(double... values) {
        return Arrays.stream(values).mapToObj(Double::toString).collect(Collectors.joining(" "));
    }

    // Stands in for the library under test.
    static double[] moments(double n, double a, double b) {
        double rateVariance = a * b / ((a + b) * (a + b) * (a + b + 1));
        double sampling = n * (a + b) * rateVariance, parameter = n * n * rateVariance;
        return new double[] {n * a / (a + b), sampling + parameter, sampling, parameter};
    }
}
