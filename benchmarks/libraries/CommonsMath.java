import java.io.BufferedReader;
import java.io.InputStreamReader;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.BinomialDistribution;

public class CommonsMath {
    public static void main(String[] arguments) {
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            String[] words = line.split(" ");
            Object answer;
            try {
                answer = compute(words[1], Double.valueOf(words[2]), Double.valueOf(words[3]), Double.valueOf(words[4]));
            } catch (RuntimeException error) {
                answer = "error " + error;
            }
            System.out.println("= " + words[0] + " " + answer);
        });
    }

    static Object compute(String name, double x, double y, double z) {
        return switch (name) {
            case "beta_pdf" -> new BetaDistribution(y, z).density(x);
            case "beta_cdf" -> new BetaDistribution(y, z).cumulativeProbability(x);
            case "beta_quantile" -> new BetaDistribution(y, z).inverseCumulativeProbability(x);
            case "binom_pmf" -> new BinomialDistribution((int) y, z).probability((int) x);
            case "binom_cdf" -> new BinomialDistribution((int) y, z).cumulativeProbability((int) x);
            default -> "skip";
        };
    }
}
